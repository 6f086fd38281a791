/* The ways to run a submission. Each marks the ledger, case by case, and never prints. */
#ifndef CHECKS_SUITES_H
#define CHECKS_SUITES_H

#include "checks/ledger.h"
#include "model/transcript.h"

void console_run_suite(ledger *book, const test_suite *suite);
void driver_run_suite(ledger *book, const test_suite *suite);

/* Returns what is wrong with `student_player` itself, for which there is no credit, or NULL. */
finding *strategy_run_suite(ledger *book, const test_suite *suite);

/* What a console program printed and was typed, given the `input` that it had. */
transcript *console_transcript(const sandbox_outcome *outcome, const char *input);

#endif
