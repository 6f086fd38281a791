/* Sets a grading beside a second one, in which memory that was never set holds 0: see
 * explain/unset.h. */
#ifndef SCORE_RERUN_H
#define SCORE_RERUN_H

#include "suites/ledger.h"

bool rerun_is_needed(const ledger *marks);

/* NULL unless the two prove that a value was never set. */
finding *rerun_find_unset(const ledger *filled, const ledger *zeroed);

/* Takes `unset`, in place of any other fault of the clean run. */
void rerun_charge(ledger *marks, finding *unset);

/* Whether such memory is merely written out, as the padding of a struct is by fwrite. That costs
 * nothing, and the second build counts. */
bool rerun_only_copies(const ledger *filled, const ledger *zeroed);

#endif
