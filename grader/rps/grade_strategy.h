/* The game's kinds of suite and check. */
#ifndef RPS_GRADE_STRATEGY_H
#define RPS_GRADE_STRATEGY_H

#include "course/kinds.h"

extern const suite_kind strategy_suite;
extern const check_kind legal_moves_check, history_check;

extern const cause_kind cause_ignores_history, cause_illegal_move;
#define CAUSE_IGNORES_HISTORY (&cause_ignores_history)
#define CAUSE_ILLEGAL_MOVE (&cause_illegal_move)

/* The assignment whose submissions enter the tournament, or NULL. */
assignment *strategy_assignment(void);

#endif
