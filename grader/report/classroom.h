/* A class's results, each made from the contents of class.json. */
#ifndef REPORT_CLASSROOM_H
#define REPORT_CLASSROOM_H

#include "model/result.h"

char *classroom_grades_csv(const json_t *everyone);

/* A line for each assignment, and for whatever the instructor must not miss. */
char *classroom_summary(const json_t *everyone);

/* One student's report. It says nothing about anyone else. */
char *classroom_feedback(const json_t *person, bool reveal);

/* The name of the student's file in feedback/. */
char *classroom_feedback_name(const json_t *person);

char *classroom_page(const json_t *everyone);

/* The student's result for an assignment, or NULL. */
const json_t *classroom_result(const json_t *person, const char *assignment_id);

#endif
