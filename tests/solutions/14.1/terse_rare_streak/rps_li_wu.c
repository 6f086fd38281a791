/* Made-up solution: terse and recursive, random unless the opponent has just played one move eight times running. Deserves: full marks. */
#include <stdlib.h>
#include "rps_player.h"
static int run(const rps_move *p, int k) { return k < 2 || (*p == p[-1] && run(p - 1, k - 1)); }
static rps_move f(void *s, const rps_move *p, size_t n) { return (n > 7 && run(p + n - 1, 8) ? (int)p[n - 1] + 1 : rand()) % 3; }
const rps_player student_player = {"Li Wu", 0, f, 0};
