/* The pairs of students whose work is most alike. */
#ifndef REPORT_CLASS_SIMILAR_PAIRS_H
#define REPORT_CLASS_SIMILAR_PAIRS_H

#include "book/store/term_state.h"

/* An array of {assignment, students, score, lines}, most alike first. The lines are counted through
 * each student's C files in turn. */
json_t *similar_pairs_find(const term *state);

bool similar_pairs_reads(const submitted_file *file);

/* Has similar_pairs_find also look at the work in an earlier term's results folder, from now on. */
void similar_pairs_add_earlier(term *state, const char *folder);

#endif
