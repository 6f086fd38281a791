/* One result, as each kind of reader wants it. Give these a result_for_student. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "model/result.h"

char *report_text(const json_t *result, bool colour);
char *report_junit(const json_t *result);
char *report_gradescope(const json_t *result);

/* Log lines for GitHub Actions, with annotations on the files under `folder`. */
char *report_github(const json_t *result, const char *folder);

/* Markdown for the job's summary. */
char *report_github_summary(const json_t *result);

/* A check's place in the source and its message, as plain lines. */
char *report_check_details(const json_t *check);

/* Indents the lines behind a bar, and wraps those that are prose. */
void report_append_block(GString *out, const char *text);

/* Whether standard output is a terminal that wants colour. */
bool report_wants_colour(void);

#endif
