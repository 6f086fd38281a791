/* Made-up solution: terse and recursive, with getchar, bit tricks and the letters as names. Deserves: full marks. */
#include <stdio.h>
int v[3];
void go(void) {
  int c;
  printf("\nCandidate A: A\nCandidate B: B\nCandidate C: C\n\nEnter your choice (A-C) or X to exit: ");
  while ((c = getchar()) == '\n');
  if (c < 0 || (c &= ~32) == 'X') return;
  c - 65u < 3 ? v[c - 65]++, printf("You chose candidate %c\n", c) : puts("Invalid input. Please enter A-C or X");
  go();
}
int main(void) { return puts("***Voting Machine!***"), go(), !printf("\n***Election Results!***\nA: %d\nB: %d\nC: %d\n", *v, v[1], v[2]); }
