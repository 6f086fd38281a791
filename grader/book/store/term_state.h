/* The class as the book now has it. Every run works it out, in this order,
 * from the book and the assignments:
 *
 *   people_by_key.c       which ids are one person, as matching.c recorded it
 *   decisions_in_force.c  which decisions are in force
 *   attempts.c            what each delivery adds to each assignment
 *   grading.c             the verdict on each attempt
 *   grades.c              which attempt counts, and the score after decisions and penalties
 *   attention.c           what needs a person */
#ifndef BOOK_STORE_TERM_STATE_H
#define BOOK_STORE_TERM_STATE_H

#include "book/store/book.h"
#include "book/store/log_record_types.h"

/* One assignment's section of the policy. */
typedef struct {
    bool given;
    gint64 due;    /* or 0 */
    gint64 cutoff; /* or 0 */
    double late_penalty;
    bool is_hourly;
    int grace; /* minutes */
    bool best_counts;
    char *column; /* or NULL */
} rules;

typedef struct {
    const char *id;
    guint index;
    assignment *task;        /* NULL if this run's course does not have it */
    edition *current;        /* as it is on disk; NULL if it is absent, or its manifest is broken */
    const edition *in_force; /* as the last run that covered it found it; or NULL */
    const edition *outline;  /* whichever of `current` and `in_force` is in use; or NULL */
    rules policy;
    bool named;   /* in --assign */
    bool covered; /* by this run */
    bool failed;  /* this run should have covered it, and could not */
    bool revealed;
} homework;

typedef struct {
    int number; /* in order of import */
    const delivery *from;
    const delivery *dated; /* the delivery that its code came in, which decides lateness */
    gint64 rank;
    GPtrArray *code, *attachments;  /* its own files */
    GPtrArray *readings;            /* each is its code, with some files of the attempts before */
    GPtrArray *graded;              /* the reading that earns most, once that is known */
    char *work;                     /* a hash of the first reading's bytes, without file names */
    submitted_file *chosen;         /* by a `file` decision, or as the only C file */
    const submitted_file *accepted; /* for a manual check, by an `attach` decision */
    bool by_choice;                 /* it has the file that the decision names */
    bool was_too_late;              /* only lateness once kept it from counting: see grades.h */
    const delivery *sourceless;     /* holds the verdict on code that was never kept; or NULL */
    const result *verdict;          /* NULL if it could not be graded */
} attempt;

typedef struct student student;

/* One student's standing in one assignment. */
typedef struct {
    student *owner;
    homework *due;
    GPtrArray *attempts;  /* oldest first */
    GPtrArray *decisions; /* those in force */
    GPtrArray *inherited; /* those for their class or section, or for all their assignments */
    GPtrArray *group;     /* the grades of all who share this work, if it is a group's; or NULL */
    GPtrArray *scores;    /* of score_entry */
    const delivery *waiting;   /* has work that is not graded yet; or NULL */
    const delivery *misplaced; /* has newer work, but was given for another assignment; or NULL */
    const delivery *once_misplaced; /* like `misplaced`, but not cleared by newer work */
    bool sent_starter;              /* this run's downloads have the untouched starter from them */
    bool in_downloads;              /* this run's downloads have work for it, new or old */
    int newest_delivery;            /* the id of the last delivery that added anything */
    GPtrArray *new_decisions;       /* since the last scores; NULL if there are none */
    bool steered;                   /* a new decision bears on which attempt counts, or its time */

    bool is_unextended;    /* for asking what would count without any extension */
    int free_days;         /* the free late days left by assignments due earlier */
    const attempt *counts; /* or NULL */
    double earned;         /* as in a score_entry */
    bool overturned;       /* to full marks, by a decision */
    result *final;         /* NULL if the cell is empty */
} grade;

/* A plug-in may enter an assignment's work in a contest, after the grading. */
typedef struct {
    const char *name, *entry; /* what to call it, and what is entered */
    const suite_kind *kind;   /* of the suite that an entry is graded by */
} contest;

/* Why a student's entry is kept out of the contest. */
typedef struct {
    char *cause, *message;
    char *aside;     /* for the instructor alone; or NULL */
    json_t *details; /* more members for class.json; or NULL */
} exclusion;

/* `why` may be NULL. It is copied. */
void student_exclude(student *person, const exclusion *why);

struct student {
    char *id;
    const char *name; /* or NULL */
    GPtrArray *keys;
    GPtrArray *deliveries;
    GPtrArray *decisions;      /* those in force that name no assignment */
    GPtrArray *grades;         /* by the index of the homework */
    const enrolment *enrolled; /* in the present roster; or NULL */
    bool ever_enrolled;
    GPtrArray *enrolments; /* in every roster, oldest first */
    char *doubt;           /* as in an owner_entry */
    bool may_be_group;     /* Canvas has work of theirs under a name that is not theirs */
    bool listed;           /* in the outputs */
    GPtrArray *ungraded;   /* a line for each file that no assignment knows */
    exclusion *excluded;
    char *placing; /* how their entry did, as sentences for them; or NULL */
};

/* Something that needs a person. */
typedef struct {
    char *id;
    char *student, *assignment; /* or "" */
    char *kind, *message;
    char *cell; /* what the gradebook has, where that is the matter; or NULL */
} item;

extern const shape item_shape;

typedef struct {
    class_book *book;
    const contest *contest;
    GPtrArray *homeworks; /* in order of id */
    GPtrArray *students;  /* in order of id */
    student *nobody;      /* has the files that are not known to be anyone's */
    GHashTable *sets;     /* from * or section:NAME to a student who stands for them all */
    roster *roster;       /* or NULL */
    GHashTable *by_key, *by_alias, *by_name; /* see people_by_key.h */
    GPtrArray *delivery_keys;
    GHashTable *sources;   /* what assignment_files.c has learnt of each file, by hash */
    GHashTable *verdicts;  /* by key */
    int late_days;         /* free, for each student */
    bool has_zone;         /* the policy names one */
    int last_scored;       /* the id of the last decision that the scores have seen */
    GHashTable *dismissed; /* items' ids: to the decision, until the item has been met */
    GPtrArray *attention;
    GPtrArray *unassigned; /* a line for each file or student that is in no grade or import */
    GPtrArray *notices;    /* about this run alone */
    GPtrArray *import;     /* the rows of the gradebook's import file; or NULL */
    bool roster_was_given, roster_is_fresh; /* in this run; and see ROSTER_IS_FRESH */
    bool only_decides;                      /* this run is the marking page's */
    bool troubled;                          /* something that was asked for could not be done */
} term;

/* Takes the book. The new term has its assignments and roster, but no students yet. */
term *term_open(class_book *book, const contest *sequel);
void term_close(term *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(term, term_close)

/* The assignment with this id or name, in any letter case; or NULL. */
homework *term_homework(const term *state, const char *wanted);

/* Whether a decision's student is the whole class, or a section. */
bool term_is_set(const char *key);

/* The student who has this key, or NULL. The key "" gives the term's `nobody`. */
student *term_student(const term *state, const char *key);

grade *term_grade(const student *person, const homework *due);

/* Whether any student has an attempt or a decision for the assignment. */
bool term_has_work(const term *state, const homework *due);

/* For people_by_key.c. */
student *student_new(const term *state, const char *id);
void student_free(void *item);

/* The name to show beside a student's id. NULL if there is none, or it is the id itself. */
static inline const char *term_name_beside_id(const student *person)
{
    return g_strcmp0(person->name, person->id) == 0 ? NULL : person->name;
}

#endif
