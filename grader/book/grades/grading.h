/* Chooses the assignments that a run covers, and has every attempt graded that lacks a verdict. */
#ifndef BOOK_GRADES_GRADING_H
#define BOOK_GRADES_GRADING_H

#include "book/store/term_state.h"
#include "submission/submission.h"

typedef struct {
    bool has_downloads, has_names; /* the run was given downloads; and --assign */
    answer reveal;
    guint jobs;
    void (*progress)(guint64 done, guint64 total);
} grading;

/* Puts a new edition of each covered assignment in the book. The term must have been gathered with
 * the work that is waiting. An assignment that is broken is complained of, and left as it was. */
void grading_cover(term *state, const grading *run);

/* Gives each attempt the verdict that the book has for it. */
void grading_recall(term *state);

/* Grades the attempts that have no verdict, and then calls grading_recall. Returns how many were
 * graded. */
guint grading_run(term *state, const grading *run);

/* The files of an attempt as the grader takes them. `files` is an empty submitted_list_new. */
submission *grading_submission(term *state, const assignment *task, const attempt *made,
                               GPtrArray *files);

/* Where in the cache this grader keeps what it built from an attempt. */
char *grading_build_path(const term *state, const homework *due, const attempt *made);

#endif
