/* Made-up solution: terse, with a recursive main, scansets and the move told by its length. Deserves: full marks. */
#include <stdio.h>
#include <string.h>
#define R(b) scanf(" %31[^\n]%*c", b)
int main(void) {
  static char n[2][32], b[32]; static int r; int m[2], i;
  printf("%s\nRock-Paper-Scissors Round %d!\n\n", r ? "" : "Let's play Rock-Paper-Scissors!\n", r + 1), r++;
  for (i = 0; i < 2; i++) printf("Player %.3s, please enter your name: ", &"onetwo"[3 * i]), R(n[i]);
  for (i = 0; i < 2; i++) printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", n[i]), R(b), m[i] = (strlen(b) - 3) / 2;
  if (!(i = (m[0] - m[1] + 3) % 3)) puts("It's a tie!");
  else printf("%s!\n%s wins!\n", (char *[]){"Rock breaks scissors", "Paper covers rock", "Scissors cut paper"}[m[i - 1]], n[i - 1]);
  printf("\nDo you want to play again (y/n): ");
  return R(b) > 0 && *b == 'y' ? main() : puts("Thanks for playing!");
}
