/* The course's own headers and C files, for one assignment. */
#ifndef TOOLCHAIN_PROVIDED_FILES_H
#define TOOLCHAIN_PROVIDED_FILES_H

#include "course/assignment.h"

/* Adds the options with which the assignment's headers are found, and its language is set. The
 * first call copies the headers to where confined tools can read them: make it before any thread
 * starts. */
void provided_add_options(GPtrArray *command, const assignment *task);

/* The folder that holds the copy of the assignment's headers. */
char *provided_folder(const assignment *task);

/* Whether the course has a header of this name, which takes the place of a student's copy. */
bool provided_has_header(const assignment *task, const char *name);

/* The text of one of the course's files, and of each of the course's headers that it includes. */
GString *provided_with_headers(const char *path);

/* Whether one of the course's files includes one of the student's, and so cannot be built ahead. */
bool provided_needs_students(const assignment *task, const char *path);

#endif
