/* Which of a delivery's files are for one assignment. */
#ifndef BOOK_GRADES_ASSIGNMENT_FILES_H
#define BOOK_GRADES_ASSIGNMENT_FILES_H

#include "book/store/term_state.h"

typedef struct {
    const delivery *from;
    GPtrArray *code, *attachments;
    submitted_file *chosen, *accepted;      /* as in an attempt */
    char *code_digest, *attachments_digest; /* "" where there are no such files */
    gint64 rank;
    attempt *is;      /* the attempt that these files make or repeat */
    bool by_choice;   /* a decision has named `chosen` */
    bool has_starter; /* a file was passed over as the untouched starter */
} assignment_files;

assignment_files *assignment_files_new(term *state, const grade *standing, const delivery *handed);
void assignment_files_free(void *item);

/* Adds a header that came without code, if an earlier attempt includes it and no assignment has
 * claimed it. The student is taken to be mending that attempt. */
void assignment_files_add_lone_headers(term *state, const grade *standing, assignment_files *seen);

/* Marks the files in `seen` as claimed, and fills in the digests. Returns whether there is any
 * work, and all of the code could be read. */
bool assignment_files_claim(assignment_files *seen);

/* Adds whatever the files include, from the first of the two pools that has it. */
void assignment_files_add_includes(term *state, const edition *outline, GPtrArray *files,
                                   GPtrArray *pool, GPtrArray *older);

/* A text that is equal for two lists of the same files, and "" for no files. Plain names are
 * compared, unless `as_shown`. */
char *assignment_files_digest(GPtrArray *files, bool as_shown);

#endif
