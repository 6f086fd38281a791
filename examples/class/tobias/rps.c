/* Made-up example. Deserves: full marks. */
// Rock paper scissors, Tobias Lind
#include <stdio.h>

const char *LINES[] = {"Rock breaks scissors!", "Paper covers rock!", "Scissors cut paper!"};

int readMove(char name[]) {
  char word[16];
  printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", name);
  scanf("%15s", word);
  if (word[0] == 'R') return 0;
  if (word[0] == 'P') return 1;
  return 2;
}

int main(void) {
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
    } else if (a - b == 1 || a - b == -2) {
      printf("%s\n%s wins!\n", LINES[a], one);
    } else {
      printf("%s\n%s wins!\n", LINES[b], two);
    }
    printf("\nDo you want to play again (y/n): ");
    scanf(" %c", &answer);
  }
  puts("Thanks for playing!");
  return 0;
}
