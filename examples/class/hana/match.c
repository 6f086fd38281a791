/* Made-up example. Deserves: less, because each player is shown its own moves instead of the other's. */
// Match simulator, Hana Sato
#include <stdio.h>
#include "rps_match.h"

#define MAX_ROUNDS 10000
const int NTRIAL = 1000;

int play_rounds(const rps_player *first, const rps_player *second, int rounds) {
  rps_move historyA[MAX_ROUNDS], historyB[MAX_ROUNDS];
  void *stateA = NULL, *stateB = NULL;
  int winsA = 0, winsB = 0;
  if (first->create != NULL) stateA = first->create();
  if (second->create != NULL) stateB = second->create();
  for (int r = 0; r < rounds; r++) {
    rps_move a = first->make_selection(stateA, historyA, r);
    rps_move b = second->make_selection(stateB, historyB, r);
    historyA[r] = a;
    historyB[r] = b;
    if (a == (b + 1) % 3) winsA++;
    else if (a != b) winsB++;
  }
  if (first->destroy != NULL) first->destroy(stateA);
  if (second->destroy != NULL) second->destroy(stateB);
  return winsA - winsB;
}

int play_match(const rps_player *first, const rps_player *second) {
  return play_rounds(first, second, NTRIAL);
}

int main(void) {
  int result = play_rounds(&student_player, &rps_bot_no_repeat, MAX_ROUNDS);
  printf("Result after %d rounds: %d\n", MAX_ROUNDS, result);
  return 0;
}
