#ifndef CLASS_COLLECT_H
#define CLASS_COLLECT_H

#include "class/class.h"

/* Adds the students and files of one download: a folder or a zip. */
void collect_download(class_list *everyone, const char *path);

#endif
