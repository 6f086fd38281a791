/* The keys for comparing and for limits, which a suite has, and a case may have in its NAME.ini. */
#ifndef COURSE_CASE_SETTINGS_H
#define COURSE_CASE_SETTINGS_H

#include "base/ini.h"
#include "course/assignment.h"

/* Each changes only what the section has a key for. */
void case_settings_read_limits(ini *file, case_settings *settings);
void case_settings_read_comparison(ini *file, const assignment *task, case_settings *settings,
                                   bool has_prompts);

/* Reads the NAME.ini at `path`. A mistake in it becomes the assignment's problem. */
void case_settings_read_file(assignment *task, test_case *trial, const char *path,
                             bool has_prompts);

#endif
