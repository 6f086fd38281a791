/* The manifest's `flags`. */
#ifndef COURSE_COMPILER_FLAGS_H
#define COURSE_COMPILER_FLAGS_H

#include "base/ini.h"
#include "course/assignment.h"

void flags_read(ini *file, assignment *task);

#endif
