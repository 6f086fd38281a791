/* The programs that a student's test file is run on: the reference, and the known mistakes. */
#ifndef SUITES_PROGRAMS_FOR_OWN_TESTS_H
#define SUITES_PROGRAMS_FOR_OWN_TESTS_H

#include "compile/build.h"

typedef struct {
    char *path;
    char *words;        /* what it does wrong; NULL for the reference */
    GPtrArray *objects; /* of GString; NULL until they are needed */
} subject;

/* The reference comes first. NULL if there is none, as in a handout. A mistake that is of no use
 * becomes the assignment's problem. */
GPtrArray *tested_programs_list(assignment *task);

/* The objects are kept in the grader's memory, where no confined process can read them. */
GPtrArray *subject_objects(const assignment *task, subject *program);

/* Reads the objects of a build that has been compiled into memory. */
GPtrArray *subject_objects_of(const build *made);

#endif
