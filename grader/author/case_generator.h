/* Makes cases with a suite's generator: a command that prints one input for a seed. */
#ifndef AUTHOR_CASE_GENERATOR_H
#define AUTHOR_CASE_GENERATOR_H

#include "compile/build.h"

typedef struct {
    guint seed;
    GString *bytes;
    const test_case *trial; /* once it has been recorded */
} generated_input;

/* Up to `count` different inputs, smallest first, after passing over the first `skipped`. */
GPtrArray *generator_run(assignment *task, const test_suite *suite, guint skipped, guint count);

/* Records the reference's results for the inputs in a temporary folder, and sets each input's
 * `trial`, which lasts for the whole run. Fatal, with the seed and the input, if the reference does
 * not run cleanly. */
void generator_record(build *reference, test_suite *suite, GPtrArray *inputs);

/* Replaces the suite's generated cases, and adds a line about them to `told`. */
void generator_renew_cases(build *reference, test_suite *suite, GPtrArray *told);

/* Writes one seed's input beside the suite's cases, for `record` to make a case of. */
void generator_keep_seed(assignment *task, const test_suite *suite, guint seed);

/* Fatal unless the suite has as many generated cases as its manifest asks for. */
void generator_require_recorded(const assignment *task, const test_suite *suite);

/* The input in quotes, with newlines as \n, and cut short enough for a message. */
char *generator_quote(const generated_input *input);

#endif
