/* Builds a course's test file with the student's code, and with the real framework that it uses. */
#ifndef SUITES_TEST_FILE_BUILD_H
#define SUITES_TEST_FILE_BUILD_H

#include "suites/suites.h"

/* A framework that is not installed becomes the assignment's problem. */
void test_file_prepare(assignment *task, test_suite *suite);

finding *test_file_link(const build *made, const test_suite *suite);

/* The two halves of test_file_link. The first leaves TESTS_OBJECT in the build's folder. */
#define TESTS_OBJECT "tests.o"
sandbox_outcome *test_file_compile(const build *made, const test_suite *suite);
sandbox_outcome *test_file_link_compiled(const build *made, const test_suite *suite);

/* The options that link an installed framework, "check" or "cmocka". NULL if it is missing. */
char *test_file_library(const char *name);

#endif
