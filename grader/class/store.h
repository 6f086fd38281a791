/* The results folder's memory: earlier weeks' grades, and a cache of everything graded. */
#ifndef CLASS_STORE_H
#define CLASS_STORE_H

#include "class/class.h"

/* Whether the folder is a results folder. */
bool store_exists(const char *out);

/* Makes the results folder if need be, and locks it. Fatal if it is someone else's. */
void store_open(const char *out);

/* <out>/.rpskit/<name><ending> */
char *store_path(const char *name, const char *ending);

/* NULL if there is no such file. A damaged file is fatal only if `precious`. */
json_t *store_read(const char *name, bool precious);
void store_write(const char *name, const json_t *value);

/* Fills each student's `earlier`, adding those who are known only from earlier runs. */
void store_load_grades(class_list *everyone);
void store_save_grades(const class_list *everyone);

#endif
