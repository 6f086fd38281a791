/* The instructor's own decisions, from a CSV: student, assignment, decision, value, reason. */
#ifndef CLASS_OVERRIDES_H
#define CLASS_OVERRIDES_H

#include "class/class.h"

typedef enum { DECIDE_FILE, DECIDE_SCORE, DECIDE_ADMISSION, DECIDE_MANUAL } decision_kind;

typedef struct {
    student *person;
    const assignment *task;
    decision_kind kind;
    const rubric_check *check; /* DECIDE_MANUAL */
    handed_file *file;         /* DECIDE_FILE; NULL if that work is not in this run */
    double value;              /* points; for admission, 1 or 0 */
    char *reason;
} decision;

/* A list of decision: empty if `path` is NULL. Fatal, naming the row, for any mistake. */
GPtrArray *overrides_read(const char *path, const class_list *everyone);

/* Or NULL. */
const decision *overrides_find(GPtrArray *decisions, const student *person, const assignment *task,
                               decision_kind kind);

/* Records the decisions in the student's result, in place of any that it had. */
void overrides_apply(GPtrArray *decisions, const student *person, const assignment *task);

bool overrides_were_applied(const json_t *result);

#endif
