/* An assignment, as its manifest and case files describe it. docs/authoring.md has the formats. */
#ifndef COURSE_ASSIGNMENT_H
#define COURSE_ASSIGNMENT_H

#include "base/text.h"

typedef enum { COMPARE_EXACT, COMPARE_WORDS, COMPARE_PATTERNS, COMPARE_LINES } compare_kind;

/* How output may differ from what is expected. All zero is byte for byte. */
typedef struct {
    compare_kind compare;
    bool ignore_case, any_order, free_prompts;
    double tolerance;
    bool is_absolute; /* the tolerance does not grow with the number */
} leniency;

static inline bool leniency_has_spacing(const leniency *rules)
{
    return rules->compare == COMPARE_EXACT || rules->compare == COMPARE_LINES;
}

/* How a case is judged and limited. A case has its suite's settings, unless its NAME.ini changes
 * them. */
typedef struct {
    leniency rules;
    char *checker;             /* a C file, which takes the place of the rules; or NULL */
    double seconds, megabytes; /* 0 for the usual */
} case_settings;

typedef struct {
    const struct test_suite *suite;
    char *name;
    char *path;
    bool hidden;
    char *title; /* or NULL */
    double weight;
    case_settings settings;
    char *checker_program; /* built from a checker that is not its suite's; or NULL */
    char *script;          /* a command case's; or NULL */
    char *text;            /* a console case's marked transcript; otherwise the scenario */
    GString *story;        /* the scenario told for a student */
    char *typed;           /* a console case's lines of input */
    bool ends_input;       /* and Ctrl-D follows them */
    GPtrArray *facts;      /* the lines that the driver must report */

    /* From the files beside a console or batch case. Where there is none: NULL, or -1. */
    char **argv;
    GString *input, *output, *errors;
    int status;
    char *files, *after; /* folders */
} test_case;

/* See kinds.h. */
typedef struct suite_kind suite_kind;
typedef struct check_kind check_kind;
typedef struct kind_table kind_table;

/* One way to run the student's code, and the cases to run it on. */
typedef struct test_suite {
    char *id;
    const suite_kind *kind;
    char *case_files; /* the first pattern, with a *, for the names of its case files */
    char **more_case_files;
    char *files;            /* a folder that is copied into every case's own; or NULL */
    char *set_aside;        /* an import's hidden-given/, of files that no case names; or NULL */
    GPtrArray *withheld[2]; /* see hidden_data.h */
    char **drivers;         /* C files, in the assignment's folder */
    char *tests;            /* the test file, in the assignment's folder; or NULL */
    char *support[2];       /* built from the drivers or tests, sanitized and plain */
    GPtrArray *libraries;   /* what `support` is linked with; or NULL */
    char **generator;       /* a command's words; or NULL */
    bool keeps_expected;    /* record leaves the expected results that are there */
    guint generated;        /* how many of the generator's inputs are kept as cases */
    case_settings settings;
    guint processes;    /* that a case may have at once, besides its own; threads too */
    GPtrArray *cases;   /* visible before hidden, and short before long */
    GHashTable *listed; /* the cases that a test file has been found to hold; or NULL */
    GPtrArray *staged;  /* cases that have been generated, and are not in `cases` */
} test_suite;

/* One thing that a person looks for. */
typedef struct {
    double points;
    char *text;
} rubric_item;

/* One line of the rubric. */
typedef struct {
    char *id;
    char *title;
    const check_kind *kind;
    double points;
    bool is_all_or_nothing;
    const test_suite *suite; /* output: the suite that it marks */
    pattern *lines;          /* output: the lines that it owns; NULL for all that no other does */
    char **needs;            /* it earns points only if one of these checks mostly works */
    char **requires, **forbids; /* operator and source */
    char **within;              /* source: the functions that it holds for; none for all */
    char *tests;                /* tests: the name of the student's test file */
    GPtrArray *subjects;        /* tests: the programs that it is run on; or NULL */
    void *settings;             /* for any other kind's own use */
    GPtrArray *files;           /* manual: the names to look for, in lower case */
    GPtrArray *shown_files;     /* manual: `files`, as the author wrote them */
    GPtrArray *items;           /* manual: of rubric_item */
} rubric_check;

typedef struct {
    char *id;
    char *name;
    char *title;
    char *file;             /* may hold one * */
    GPtrArray *other_files; /* the student's other .c and .h files */
    bool has_free_names;    /* `file` is *.c, and takes every .c and .h file */
    bool is_tests_only;     /* it has no suite, and `file` is not the student's to write */
    char *target;           /* what the student's Makefile builds; NULL if there is none */
    GPtrArray *test_files;  /* the student's own tests */
    char **provided;        /* the course's C files */
    /* What is built ahead from `provided`, sanitized and plain; or NULL. */
    char *provided_objects[2];
    guint processes; /* as the manifest gives it, for every suite */
    bool finds_suspects, denies_allocations, is_prepared;
    GPtrArray *language_flags, *warning_flags, *link_flags;
    char *defines;  /* tells the student's file from others that match, or NULL */
    char **hidden;  /* patterns of case files' names */
    char **choices; /* text in the cases that each student may replace with their own */
    char **run_with;
    char *course; /* the folder that holds assignments/, starter/ and reference/ */
    char *folder;
    GPtrArray *suites, *checks;
    char *problem; /* why it cannot be graded, naming the file and key; or NULL */
} assignment;

/* Fills in each suite's cases, or else the `problem`. */
void assignment_load_cases(assignment *task);

/* Sets the `problem`, unless there already is one. */
void assignment_reject(assignment *task, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fatal if the assignment has a `problem`. */
void assignment_require_sound(const assignment *task);

/* Whether a file of this name is, or belongs to, a hidden case. */
bool assignment_hides(const assignment *task, const char *name);

/* Fatal if a `hidden` pattern hides no case, since a slip in one would hand the case out. */
void assignment_require_hidden_cases(const assignment *task);

/* The names of a student's files, except those marked by hand. Some may hold a *. */
GPtrArray *assignment_file_names(const assignment *task);

/* Whether the cases of any suite may start processes. */
bool assignment_has_processes(const assignment *task);

/* What the assignment's program is called in argv[0]. */
char *assignment_program_name(const assignment *task);

/* <course>/<area>/<id>, where the area is "starter", "reference" or "reference/mistakes". */
char *assignment_area(const assignment *task, const char *area);

bool assignment_has_reference(const assignment *task);

/* The first check of a kind, the check with an id, and the first suite of a kind. Each may be NULL.
 */
const rubric_check *assignment_check(const assignment *task, const check_kind *kind);
const rubric_check *assignment_check_named(const assignment *task, const char *id);
const test_suite *assignment_suite(const assignment *task, const suite_kind *kind);

/* The suite's output check that owns a line, or any of several lines. */
const rubric_check *assignment_owner(const assignment *task, const test_suite *suite,
                                     const char *lines);

#endif
