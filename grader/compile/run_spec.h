/* Runs what has been built. */
#ifndef COMPILE_RUN_SPEC_H
#define COMPILE_RUN_SPEC_H

#include "compile/build.h"

/* A run in the build's folder, under the usual limits. */
sandbox_spec run_spec(const build *made, const char *const *argv);

/* The same run, with room for a sanitized program that a plain build has shown to be within them.
 */
sandbox_spec run_patiently(sandbox_spec spec);

/* The same run, with another fill than 0 for memory that has no value yet, if it is one of
 * run_spec's. */
sandbox_spec run_filled(sandbox_spec spec, fill_kind fill);

/* Each notes any trouble that is the machine's. The second is for a run that has already been made.
 */
sandbox_outcome *run_program(const build *made, const sandbox_spec *spec);
void run_note_trouble(const build *made, const sandbox_outcome *outcome);

/* Fatal if there has been trouble that is not the submission's own. */
void run_require_no_trouble(const build *made);

#endif
