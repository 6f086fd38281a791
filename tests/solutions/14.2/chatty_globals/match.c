/* Made-up solution: static histories, globals named like libc functions, srand, a progress line and a result with a thousands comma. Deserves: full marks. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "rps_match.h"

#define MAX_ROUNDS 10000
int const NTRIAL = 1e3;
int round, y0, y1;

int play_rounds(const rps_player *first, const rps_player *second, int rounds) {
  static rps_move historyA[MAX_ROUNDS], historyB[MAX_ROUNDS];
  void *stateA = NULL, *stateB = NULL;
  y0 = y1 = 0;
  if (first->create != NULL) stateA = first->create();
  if (second->create != NULL) stateB = second->create();
  for (round = 0; round < rounds; round++) {
    rps_move a = first->make_selection(stateA, historyB, round);
    rps_move b = second->make_selection(stateB, historyA, round);
    historyA[round] = a;
    historyB[round] = b;
    if (a == (b + 1) % 3) y0++;
    else if (a != b) y1++;
  }
  if (first->destroy != NULL) first->destroy(stateA);
  if (second->destroy != NULL) second->destroy(stateB);
  printf("[match over]\n");
  return y0 - y1;
}

int play_match(const rps_player *first, const rps_player *second) {
  return play_rounds(first, second, NTRIAL);
}

int main(void) {
  srand(time(NULL));
  int result = play_rounds(&rps_bot_rock, &student_player, MAX_ROUNDS);
  int margin = abs(result);
  printf("Rock %s by ", result < 0 ? "loses" : result ? "wins" : "draws");
  if (margin >= 1000) printf("%d,%03d!\n", margin / 1000, margin % 1000);
  else printf("%d!\n", margin);
  return 0;
}
