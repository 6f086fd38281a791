/* Which of a delivery's files are for one assignment. */
#ifndef BOOK_GRADES_ASSIGNMENT_FILES_H
#define BOOK_GRADES_ASSIGNMENT_FILES_H

#include "book/store/term.h"

typedef struct {
    const delivery *from;
    GPtrArray *code, *attachments;
    submitted_file *chosen, *accepted;      /* by `file`, and by `attach` */
    char *code_digest, *attachments_digest; /* "" where there are no such files */
    gint64 rank;
    attempt *is;    /* the attempt that it made, or turned out to be */
    bool by_choice; /* a decision has named `chosen` */
} assignment_files;

assignment_files *assignment_files_new(term *state, const grade *standing, const delivery *handed);
void assignment_files_free(void *item);

/* A header that comes alone, and is no other assignment's, mends the code that includes it. */
void assignment_files_add_lone_headers(term *state, const grade *standing, assignment_files *seen);

/* Marks its files as claimed, and fills in its digests. Returns whether it has work, all of which
 * could be read. */
bool assignment_files_claim(assignment_files *seen);

/* Adds whatever the files include, from the first of the two pools that has it. */
void assignment_files_add_includes(term *state, const edition *outline, GPtrArray *files,
                                   GPtrArray *pool, GPtrArray *older);

/* Equal for the same files, by their plain names or `as_shown`. "" for none. */
char *assignment_files_digest(GPtrArray *files, bool as_shown);

#endif
