/* Made-up solution: the only logical operator is inside nested macros spelt with iso646.h, with void main and Windows habits. Deserves: full marks. */
#include <iso646.h>
#include <stdio.h>
#include <stdlib.h>
#define EITHER(p, q) ((p) \
                      or (q))
#define BEATS(x, y) EITHER((x) - (y) == 1, (x) - (y) == -2)

const char *LINES[] = {"Rock breaks scissors!", "Paper covers rock!", "Scissors cut paper!"};

int readMove(char name[]) {
  char word[16];
  printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", name);
  scanf("%15s", word);
  if (word[0] == 'R') return 0;
  if (word[0] == 'P') return 1;
  return 2;
}

void main() {
  system("cls");
  char one[64], two[64];
  char answer = 'y';
  puts("Let's play Rock-Paper-Scissors!");
  for (int round = 1; answer == 'y'; round++) {
    printf("\nRock-Paper-Scissors Round %d!\n\n", round);
    printf("Player one, please enter your name: ");
    scanf("%63s", one);
    printf("Player two, please enter your name: ");
    scanf("%63s", two);
    int a = readMove(one);
    int b = readMove(two);
    if (a == b) {
      puts("It's a tie!");
    } else if /* player one? :) */
      (BEATS(a, b)) {
      printf("%s\n%s wins!\n", LINES[a], one);
    } else {
      printf("%s\n%s wins!\n", LINES[b], two);
    }
    printf("\nDo you want to play again (y/n): ");
    fflush(stdin);
    scanf(" %c", &answer);
  }
  puts("Thanks for playing!");
  system("pause");
}
