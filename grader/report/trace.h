/* The page on which a student steps through one case. */
#ifndef REPORT_TRACE_H
#define REPORT_TRACE_H

#include "score/trace_case.h"

/* `problem` says what goes wrong, or is NULL. */
char *trace_page(const workspace *space, const test_case *trial, const traced_run *seen,
                 const char *problem);

#endif
