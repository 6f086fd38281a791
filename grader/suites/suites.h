/* The ways to run a submission. Each marks the ledger, case by case, and never prints. */
#ifndef SUITES_SUITES_H
#define SUITES_SUITES_H

#include "course/transcript.h"
#include "suites/ledger.h"

void console_run_suite(ledger *book, const test_suite *suite);
void driver_run_suite(ledger *book, const test_suite *suite);

/* Returns what is wrong with `student_player` itself, for which there is no credit, or NULL. */
finding *strategy_run_suite(ledger *book, const test_suite *suite);

/* What a console program printed and was typed, given the `input` that it had. */
transcript *console_transcript(const sandbox_outcome *outcome, const char *input);

#endif
