/* Reads and validates manifest.ini. */
#ifndef COURSE_MANIFEST_H
#define COURSE_MANIFEST_H

#include "course/assignment.h"

/* The assignment lasts for the whole run. If it has a `problem`, only its id and folders can be
 * relied on. */
assignment *manifest_load(const char *course, const char *id, const kind_table *kinds);

#endif
