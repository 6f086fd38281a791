/* Keeps work/ in the results folder equal to the files that count. */
#ifndef CLI_INSTRUCTOR_COUNTED_WORK_FOLDER_H
#define CLI_INSTRUCTOR_COUNTED_WORK_FOLDER_H

#include "report/class/class_results.h"

void work_write(const char *out, const class_results *room, const homework *due);

#endif
