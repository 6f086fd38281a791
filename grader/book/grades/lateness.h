/* When an attempt came in, and what the policy makes of that. Every time here is an instant. */
#ifndef BOOK_GRADES_LATENESS_H
#define BOOK_GRADES_LATENESS_H

#include "book/store/term_state.h"

typedef struct {
    gint64 time, due; /* or 0 */
    bool is_late, is_past_cutoff;
    bool is_unknown; /* the policy needs its time, and the service's could not be had */
    int free_days;   /* the free late days that the attempt uses */
    int units;       /* the days or hours that are left to pay for */
    double percent;  /* of the maximum */
} lateness;

/* The latest of the due dates that a student has. */
typedef struct {
    gint64 due;                /* or 0 */
    bool is_extended;          /* there is an extension, even if `due` is not from it */
    const decision *extension; /* the extension that set `due`; or NULL */
} deadline;

deadline lateness_deadline(const grade *standing);

/* Whether the student's due date, its grace and the cutoff have all passed. */
bool lateness_is_closed(const grade *standing);

lateness lateness_of(const grade *standing, const attempt *made);

/* The points that the attempt loses for being late, out of `max_score`. */
double lateness_penalty(const grade *standing, const attempt *made, double max_score);

/* Formats an instant as a clock in the course's zone shows it. */
char *lateness_format(gint64 instant);

/* Adds remarks on when the work came, the free days left and the penalty. `most` is the points that
 * the penalty is a share of, or 0 if there is none to pay. */
void lateness_explain(const grade *standing, double most, double penalty, GPtrArray *remarks);

/* Fatal if work that has a time is under a penalty with no due date. */
void lateness_require_due_dates(const term *state);

#endif
