/* Grades a whole class, in parallel, skipping what is already in the store's cache. */
#ifndef CLASS_MARKING_H
#define CLASS_MARKING_H

#include "build/submission.h"
#include "class/class.h"

typedef struct {
    class_list *everyone;
    GPtrArray *tasks; /* the assignments to grade */
    bool tasks_were_named;
    GPtrArray *decisions;
    guint jobs;
    void (*progress)(guint64 done, guint64 total);
    guint graded, cached; /* counted by marking_run */
} marking;

/* Fills each student's `work`, and lists the files that no assignment accounts for. */
void marking_run(marking *job);

/* "cache/<hash>", for store_path: the hash covers all that the grade depends on. */
char *marking_key(const submission *work);

#endif
