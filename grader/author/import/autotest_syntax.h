/* Reads the lines of a UNSW autotest tests.txt: words, and Python's strings, lists and dicts. */
#ifndef AUTHOR_IMPORT_AUTOTEST_SYNTAX_H
#define AUTHOR_IMPORT_AUTOTEST_SYNTAX_H

#include "author/import/import.h"

#include <jansson.h>

/* Returns an object with each test's parameters under its label. A value is a string of any bytes,
 * or a list or an object of values. "_lines" has the line that set each parameter. */
json_t *autotest_syntax_read(test_import *tests, const char *text);

#endif
