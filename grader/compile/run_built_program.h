/* Runs what has been built. */
#ifndef COMPILE_RUN_BUILT_PROGRAM_H
#define COMPILE_RUN_BUILT_PROGRAM_H

#include "compile/build.h"

/* A run in the build's folder, under the usual limits. */
sandbox_spec run_spec(const build *made, const char *const *argv);

/* `spec` with far higher limits, for a sanitized program whose plain build has kept within the
 * usual limits. */
sandbox_spec run_patiently(sandbox_spec spec);

/* `spec` with `fill`, in place of 0, in memory that has no value yet. A spec that is not from
 * run_spec is left unchanged. */
sandbox_spec run_filled(sandbox_spec spec, fill_kind fill);

/* Both note any trouble that is the machine's. run_note_trouble is for a run that has already been
 * made. */
sandbox_outcome *run_program(const build *made, const sandbox_spec *spec);
void run_note_trouble(const build *made, const sandbox_outcome *outcome);

/* Fatal if there has been trouble that is not the submission's own. */
void run_require_no_trouble(const build *made);

#endif
