/* Reads a run's report for crashes and memory errors. Any bytes are accepted. */
#ifndef EXPLAIN_FAULT_H
#define EXPLAIN_FAULT_H

#include "course/kinds.h"

typedef struct {
    cause why;
    char *words;           /* what happened, for a beginner */
    char *variable;        /* the one that was overrun, or NULL */
    GPtrArray *trace;      /* "module+address", innermost first */
    GPtrArray *allocation; /* likewise, for a block that was overrun */
} fault;

/* The first fault in the report, or NULL. A suite's `own` rules, if any, come first. */
fault *fault_parse(const char *report, const fault_rule *own);
void fault_free(fault *parsed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fault, fault_free)

/* Whether the report tells of something that ended the program. */
bool fault_was_fatal(const char *report);

#endif
