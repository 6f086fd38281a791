/* Picks, from what a student handed in, the file to grade for one assignment. */
#ifndef COMPILE_SUBMISSION_H
#define COMPILE_SUBMISSION_H

#include "compile/handed.h"
#include "course/assignment.h"
#include "course/result.h"

typedef struct {
    const assignment *task;
    const handed_file *file; /* NULL if there is none to grade */
    GString *source;
    GHashTable *includes;   /* the student's own files that it includes: name to GString */
    GPtrArray *attachments; /* of handed_file: what manual checks look for */
    GPtrArray *notes;
    char *label;      /* whose it is, for a message about the machine; or NULL */
    finding *problem; /* why it cannot be compiled, or NULL */
    bool handed_in;   /* false for nothing at all, or the untouched starter */
} submission;

/* `chosen`, if not NULL, is graded whatever its name. */
submission *submission_choose(const assignment *task, GPtrArray *files, handed_file *chosen);

/* The same for a path: a folder is searched, and a file is the one to grade. */
submission *submission_at(const assignment *task, const char *path, GPtrArray *files);

void submission_free(submission *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(submission, submission_free)

#endif
