/* An assignment's known mistakes: wrong solutions, each with a comment on what should catch it. */
#ifndef COURSE_MISTAKES_TO_CATCH_H
#define COURSE_MISTAKES_TO_CATCH_H

#include "course/assignment.h"

typedef struct {
    char *check, *cause; /* NULL if the comment does not say */
    char *score;         /* or NULL */
    char *words;         /* the rest of the comment: what it does wrong */
} mistake_note;

/* The paths of the known mistakes. Each is a .c file or a folder. */
GPtrArray *mistakes_list(const assignment *task);

/* The comment may be in any of a folder's files. */
mistake_note *mistakes_read_note(const char *path);
void mistake_note_free(mistake_note *note);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(mistake_note, mistake_note_free)

#endif
