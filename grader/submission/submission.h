/* The files that are graded for one student and one assignment.
 *
 * The files keep their folders. A file's name here is its path from the main file's folder. */
#ifndef SUBMISSION_SUBMISSION_H
#define SUBMISSION_SUBMISSION_H

#include "course/assignment.h"
#include "course/result.h"
#include "sandbox/sandbox.h"
#include "submission/submitted_files.h"

/* What the main file is called when it is compiled, so that its own name is never an operand. */
#define SOURCE_NAME "submission.c"

/* What the folders above the main file's are called, so that their own names do not matter. */
#define OUTER_FOLDER "_"

typedef struct {
    const assignment *task;
    const submitted_file *file; /* the first or main one. NULL if there is none to grade */
    char *name;                 /* the main file's name, as other files know it; or NULL */
    GString *source;
    GHashTable *includes;   /* the student's other files: name to GString */
    GPtrArray *other_files; /* the names of the files taken for their own sake */
    GHashTable *placed;     /* from each name to its submitted_file */
    GHashTable *detours; /* from where an #include looks, to the name of the file that it means */
    GPtrArray *included; /* the names of the files that another file includes */
    GHashTable *tests;   /* from the name of a test file of the student's to its submission */
    GPtrArray *attachments; /* of submitted_file: what manual checks look for */
    GPtrArray *notes;
    char *label;      /* whose it is, for a message about the machine; or NULL */
    finding *problem; /* why it cannot be compiled, or NULL */
    bool handed_in;   /* false for nothing at all, or the untouched starter */

    /* With a Makefile, all the above is what it turns out to compile: see makefile.h. */
    const submitted_file *makefile; /* or NULL */
    GPtrArray *files;               /* of submitted_file: all that make is given */
    bool is_made;
    sandbox_outcome *made;   /* make's own run, until it has been found to have worked */
    GPtrArray *built_from;   /* of submitted_file, which it owns: files from the starter, and those
                                that make left */
    GHashTable *definitions; /* from a source's name to its options: -D, -std and the like */
    GPtrArray *libraries;
} submission;

/* A submission with no files yet. */
submission *submission_new(const assignment *task);

/* Reads the main file, and any of `files` that it includes. */
void submission_take_main(submission *work, GPtrArray *files, const submitted_file *file);
/* Reads another file, and any of `files` that it includes. If `name` is NULL, the file's own name
 * is used. Returns the name that the file is given. */
const char *submission_take_other(submission *work, GPtrArray *files, const submitted_file *file,
                                  const char *name);

/* The name of a file that has been read, other than the main one; or NULL. */
const char *submission_name_of(const submission *work, const submitted_file *file);

/* The name that `path` leads to, from the folder of the file named `from`. */
char *submission_follow(const char *from, const char *path);

/* The relative path from the folder of the file named `from` to the file named `to`. */
char *submission_way(const char *from, const char *to);

/* A path of the student's, in letters that no tool could take for something else. */
char *submission_safe_name(const submission *work, const char *path);

/* Reads what `source` includes, as if it were the text of `includer`, whose name here is `name`. */
void submission_gather(submission *work, GPtrArray *files, const submitted_file *includer,
                       const char *name, const char *source);

/* Where the starter is, as it was handed out. */
char *submission_starter_folder(const assignment *task);

/* Whether the file's text is that of a starter file as it was handed out. */
bool submission_is_starter(const assignment *task, const submitted_file *file);

void submission_free(submission *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(submission, submission_free)

#endif
