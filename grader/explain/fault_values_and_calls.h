/* What a recording adds to a finding: the values and the calls where it went wrong, the loop that
 * never ends, or the line that gave a wrong value. */
#ifndef EXPLAIN_FAULT_VALUES_AND_CALLS_H
#define EXPLAIN_FAULT_VALUES_AND_CALLS_H

#include "compile/workspace.h"
#include "explain/recording.h"

/* `focus` is the index of the moment at which the run went wrong. Returns the index of the moment
 * that shows the fault best. */
int fault_state_tell(const workspace *space, const recording *run, int focus, finding *found);

#endif
