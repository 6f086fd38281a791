/* The ways to run or read a submission. */
#ifndef SUITES_SUITES_H
#define SUITES_SUITES_H

#include "course/kinds.h"
#include "course/transcript.h"
#include "suites/ledger.h"

extern const suite_kind console_suite, driver_suite;
extern const check_kind operator_check;

/* The file that a suite is linked into, relative to the workspace. */
char *suite_program(const test_suite *suite);

/* What a console program printed and was typed, given the `input` that it had. */
transcript *console_transcript(const sandbox_outcome *outcome, const char *input);
finding *console_link(const workspace *space, const test_suite *suite);
void console_record(const workspace *space, const test_suite *suite, GPtrArray *told);
void console_require_recorded(const assignment *task, const test_suite *suite);

#endif
