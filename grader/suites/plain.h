/* The sanitizer can make a right program hundreds of times slower or larger, as when it grows an
 * array by one realloc at a time. So a limit counts only if a plain build passes it too. */
#ifndef SUITES_PLAIN_H
#define SUITES_PLAIN_H

#include "suites/ledger.h"

/* Whether the sanitizer itself may be why a run was stopped. */
bool plain_may_differ(const sandbox_outcome *outcome);

/* Runs the present suite's plain build. NULL if that does no better. */
sandbox_outcome *plain_run(ledger *marks, sandbox_spec spec);

#endif
