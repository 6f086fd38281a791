/* The book's own kinds of record. Deliveries and enrolments are in intake/. */
#ifndef BOOK_STORE_LOG_RECORD_TYPES_H
#define BOOK_STORE_LOG_RECORD_TYPES_H

#include "course/assignment.h"
#include "course/result.h"
#include "intake/delivery.h"

typedef enum {
    DECIDE_MARK, /* a manual check's points */
    DECIDE_FILE,
    DECIDE_SCORE,
    DECIDE_ADMIT,
    DECIDE_ADJUST,
    DECIDE_ATTEMPT,
    DECIDE_EXCUSE,
    DECIDE_WITHDRAW,
    DECIDE_EXTEND,
    DECIDE_SAME_AS,
    DECIDE_DISMISS,
    DECIDE_OVERWRITE, /* a cell of the gradebook */
    DECIDE_COMMENT,   /* on a line */
    DECIDE_HANDED_IN,
    DECIDE_ATTACH, /* a file for a manual check, whatever its name */
} decision_kind;

extern const char *const decision_names[];

typedef struct {
    record_stamp stamp;
    char *student;    /* one of their keys: see people_by_key.h */
    char *assignment; /* or "" */
    decision_kind kind;
    char *check; /* DECIDE_MARK: its id. DECIDE_COMMENT: "comment FILE:LINE" */
    char *value; /* NULL revokes */
    char *reason;
    char *other;  /* DECIDE_SAME_AS: the key that the value meant */
    int delivery; /* DECIDE_ATTEMPT: the id of the chosen attempt's delivery */
    char *source; /* the file that it was in */
    int row;
    int revokes; /* the id of the one comment or dismissal that it takes back, or 0 */
    char *seen; /* the hash of a comment's file, or of a mark's attachment ("" for none); or NULL */
    char *file; /* DECIDE_COMMENT: its name, and the line */
    int line;
    GPtrArray *unmet; /* DECIDE_MARK: the rubric's items that were not ticked, in its words */
    char *work;       /* DECIDE_MARK: the `work` that was seen, "none" if none counted, or NULL */
    char *by;         /* who decided, if the row says; or NULL */
    bool is_shared;   /* it was made for a whole group */
    int since_run;    /* the run that made this decision, or the first in the chain it replaces */
} decision;

/* The decision's reason as the student reads it, after any items that were not met. */
char *decision_explanation(const decision *made);

/* The word for the decision in an overrides file: the name of its kind, or of its check. */
const char *decision_word(const decision *made);

typedef struct {
    char *id, *title;
    double points;
    bool manual;
    GPtrArray *files;
} outline_check;

/* As much of an assignment as it takes to tell its files and apply decisions. The book has its own
 * copy, so that grades outlast a manifest that is edited, broken or absent. */
typedef struct {
    record_stamp stamp;
    char *id, *name, *title;
    bool outside;        /* it is in a course folder, not the kit */
    GPtrArray *wanted;   /* the names of the student's files */
    GPtrArray *checks;   /* of outline_check */
    GPtrArray *given;    /* the names of the starter's files */
    GPtrArray *starters; /* their source_digests, earlier editions' too */
    GPtrArray *headers;  /* the names of the course's own headers */
    char *cases;         /* a hash of all that the instructor wrote, but the handout */
    char *tools;         /* a hash of the grader and the compiler */
    int last_delivery;   /* later deliveries wait for a run that covers this assignment */
} edition;

/* The assignment as it is on disk now, without `tools`. */
edition *edition_of(const assignment *task);

/* The manual check with this id, in any letter case; or NULL. */
const outline_check *edition_manual_check(const edition *outline, const char *id);

/* The points of the automatic checks, or of all. */
double edition_points(const edition *outline, bool manual_too);

/* A score, from the run that first gave it. */
typedef struct {
    record_stamp stamp;
    char *student, *id; /* a key, and the id that they went by */
    char *assignment;
    char *cell;    /* as in grades.csv */
    double earned; /* by the attempt that counts, less any penalty; -1 without one */
    int attempt;
    int edition; /* the id of the edition that was in force */
    char *why;
    bool fell; /* `earned` went down, and no decision caused that */
    double fell_from;
    bool by_new_rules; /* it changed in the first run of a later release */
} score_entry;

/* When Moodle's worksheet says that a delivery's student last handed in. */
typedef struct {
    record_stamp stamp;
    int delivery;
    gint64 time;
    bool is_of_later_work; /* the time is of newer work, which the book lacks */
    bool is_due_date;      /* it is the student's own due date instead */
} timing;

void timing_apply(const timing *stated, GPtrArray *deliveries);

/* Whose the work under a key is: see book/people/people_by_key.h. A key's last record holds. */
typedef struct {
    record_stamp stamp;
    char *key;
    char *person; /* the key that they go by; NULL once this one is out of use */
    char *row;    /* the id on a roster that the key's id or name was matched with; or NULL */
    char *doubt;  /* what a person must settle; or NULL */
    bool is_on_a_roster;
} owner_entry;

/* A value, from the run that remembered it: see book/store/book_settings.h. */
typedef struct {
    record_stamp stamp;
    char *name, *value;
} setting_entry;

/* The book's setting that holds the id of the last decision that its scores have seen. */
#define DECISIONS_SCORED "decisions scored"

/* ROSTER_IS_FRESH is set until an import file has been made from the roster. ROSTER_IS_OLD is set
 * while the roster is an old one that has been given again. */
#define ROSTER_IS_FRESH "roster is fresh"
#define ROSTER_IS_OLD "roster is old"

/* The setting that lists the hashes of the files that format 1 had graded, and then replaced. */
#define SUPERSEDED_FILES "superseded files"

extern const shape decision_shape, outline_check_shape, edition_shape, score_shape, timing_shape,
    owner_shape, setting_shape;

#endif
