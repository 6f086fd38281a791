/* Which of the book's decisions are in force: for each student, assignment and kind, the last. */
#ifndef BOOK_STORE_DECISIONS_IN_FORCE_H
#define BOOK_STORE_DECISIONS_IN_FORCE_H

#include "book/store/term_state.h"

/* Fills the `decisions` of each student and grade, and says who is `listed`. */
void decisions_resolve(term *state);

/* The `same-as` decisions in force, which come before people are known. */
GPtrArray *decisions_same_as(const class_book *book);

/* The list that a decision for this student goes in. */
GPtrArray *decisions_list(const term *state, student *person, const char *assignment_id);

/* Whether `later` replaces `earlier`. Both decisions must belong in the same list. */
bool decisions_clash(const decision *later, const decision *earlier);

/* The first decision of a kind, or NULL. */
const decision *decisions_find(GPtrArray *decisions, decision_kind kind);

/* The student's own `excuse` decision, or else their class's or section's; or NULL. */
const decision *decisions_excuse(const grade *standing);

/* Whether the student was in `set`, which is "section:NAME", at the time of a run. */
bool decisions_section_has(const student *person, const char *set, int run);

/* The id by which a row names its student. */
const char *decision_subject(const term *state, const decision *made);

double decision_points(const decision *made);

/* All the decisions that are in force, by student. */
GPtrArray *decisions_in_force(const term *state);

#endif
