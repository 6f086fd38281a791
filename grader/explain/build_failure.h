/* Says why a submission did not compile or link. */
#ifndef EXPLAIN_BUILD_FAILURE_H
#define EXPLAIN_BUILD_FAILURE_H

#include "compile/build.h"
#include "course/result.h"

/* Takes `failure`, which is NULL if the build worked. So is the finding then. */
finding *explain_build(const workspace *space, sandbox_outcome *failure);

/* The same for a file of the course's that uses the student's headers. `subject` is as in "The
 * tests do". */
finding *explain_course_file(const workspace *space, sandbox_outcome *failure, const char *subject);

/* For one whose build_compile has failed. */
finding *explain_compile(const build *made);

#endif
