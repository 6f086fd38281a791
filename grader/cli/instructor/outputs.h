/* Writes the results folder. */
#ifndef CLI_INSTRUCTOR_OUTPUTS_H
#define CLI_INSTRUCTOR_OUTPUTS_H

#include "report/class/class_results.h"
#include "rps/standings.h"

void outputs_write_class(const char *out, const class_results *room);

/* With NULL, removes the tournament's files. */
void outputs_write_tournament(const char *out, const standings *table);
bool outputs_have_tournament(const char *out);

#endif
