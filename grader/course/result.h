/* The result of grading one submission. docs/results.md describes it as JSON. */
#ifndef COURSE_RESULT_H
#define COURSE_RESULT_H

#include "base/json_record.h"
#include "base/text.h"

#define RPSKIT_VERSION "1.3.0"
enum { RESULT_FORMAT = 1 };

typedef struct {
    const char *name;
    const char *in_hidden_case; /* what the program did, with nothing of the case */
} cause_kind;

/* Why a check failed. A kind of suite may add its own. */
typedef const cause_kind *cause;

extern const cause_kind cause_missing_file, cause_ambiguous_file, cause_bad_file,
    cause_compile_error, cause_interface, cause_wrong_output, cause_wrong_result, cause_wants_input,
    cause_crash, cause_memory_error, cause_timeout, cause_output_flood, cause_memory_limit,
    cause_missing_construct, cause_forbidden_construct, cause_leak, cause_uninitialised,
    cause_not_allowed, cause_weak_tests;
#define CAUSE_MISSING_FILE (&cause_missing_file)
#define CAUSE_AMBIGUOUS_FILE (&cause_ambiguous_file)
#define CAUSE_BAD_FILE (&cause_bad_file)
#define CAUSE_COMPILE_ERROR (&cause_compile_error)
#define CAUSE_INTERFACE (&cause_interface)
#define CAUSE_WRONG_OUTPUT (&cause_wrong_output)
#define CAUSE_WRONG_RESULT (&cause_wrong_result)
#define CAUSE_WANTS_INPUT (&cause_wants_input)
#define CAUSE_CRASH (&cause_crash)
#define CAUSE_MEMORY_ERROR (&cause_memory_error)
#define CAUSE_TIMEOUT (&cause_timeout)
#define CAUSE_OUTPUT_FLOOD (&cause_output_flood)
#define CAUSE_MEMORY_LIMIT (&cause_memory_limit)
#define CAUSE_UNINITIALISED (&cause_uninitialised)
#define CAUSE_NOT_ALLOWED (&cause_not_allowed)
#define CAUSE_WEAK_TESTS (&cause_weak_tests)
#define CAUSE_LEAK (&cause_leak)
#define CAUSE_FORBIDDEN_CONSTRUCT (&cause_forbidden_construct)
#define CAUSE_MISSING_CONSTRUCT (&cause_missing_construct)

/* A variable on the line that failed, and a call that led there. */
typedef struct {
    char *name, *value;
} named_value;

typedef struct {
    char *function, *file;
    int line;
} call_line;

/* A line that had a part in a wrong output or result. */
typedef struct {
    char *file; /* as the compiler names it */
    int line;
    char *how;   /* a sentence; or NULL */
    int weight;  /* going by its code alone: the likelier to be at fault, the higher */
    guint signs; /* what else points to it: see explain/leads_to_wrong_step.h */
} lead;

/* How an output differs, at the first place that it does. */
typedef enum {
    SLIP_IN_A_VALUE,
    SLIP_BETWEEN_VALUES, /* the line has the right letters and digits */
    SLIP_LACKS_A_LINE,
    SLIP_ENDS_EARLY,
    SLIP_HAS_NO_PLACE, /* no byte is to blame, as when a pattern is not found */
} slip_kind;

/* One thing that is wrong with a submission. Its text is safe to print. */
typedef struct {
    cause why;
    GString *message;
    char *file; /* with `line` and `code`, where known */
    int line;
    char *code;
    char *raw;    /* the compiler's or sanitizer's own words */
    char *name;   /* of the variable that was overrun, the name that did not link, or the call that
                     was refused */
    bool went_on; /* it did not wait for input where it should have */
    bool was_waiting;          /* it ran out of time asleep, and not in a loop */
    bool is_complete;          /* the message already says how to see the case */
    bool is_too_small;         /* the variable in `name` is too small, so no single edit helps */
    bool is_of_bytes;          /* it is about output that is no text */
    bool hidden;               /* the message gives away a hidden case */
    GPtrArray *values, *calls; /* `calls` has the innermost first */

    /* The members below let a traced run find the step at which it goes wrong. */
    bool knows_first_wrong_byte;
    guint64 right_bytes; /* how many it prints before the first that is wrong */
    char *wrong_value;   /* the number or the word that it gave there; or NULL */
    char *wrong_line;    /* the line of output that has it; or NULL */
    guint wrong_column;
    slip_kind slip;
    guint unset_site;   /* or 0 */
    guint run;          /* of a script's runs of the program, from 0 */
    bool is_of_wording; /* only white space differs, or what is expected is nowhere in the code */
    GString *expected;  /* the output, with the student's own choices in it; or NULL */
    GPtrArray *leads;   /* of lead: the lines that the wrong step depends on, nearest first */
    double share;       /* the part of the case's weight that a checker still awards */
    bool has_no_steps;  /* its case never ran the checked build, so cannot be traced */
} finding;

finding *finding_new(cause why, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Without its values, calls and leads. */
finding *finding_copy(const finding *original);
/* The lead for a line, which is added if there is none. */
lead *finding_lead(finding *found, const char *file, int line);
void finding_set_raw(finding *found, const char *raw);
void finding_free(finding *found);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(finding, finding_free)

/* A line that may be the one to change, or has some other remark. */
typedef struct {
    char *file;
    int line;
    char *code, *why;
} suspect_line;

typedef enum { STATUS_PASS, STATUS_FAIL, STATUS_SKIP, STATUS_MANUAL } check_status;

typedef struct {
    char *id, *title;
    check_status status;
    double score, max_score;
    char *cause; /* its name, if the check failed */
    char *message;
    char *detail; /* the message in full, where that gives away a hidden case */
    char *file;
    int line;
    char *code, *raw;
    GPtrArray *suspects; /* the likeliest first */
    GPtrArray *values, *calls;
    char *trace; /* the command that steps through the case; or NULL */
    int cases, cases_failed;
    char *sum;      /* how a share of the points comes about; or NULL */
    bool review;    /* a person should look at the verdict */
    answer present; /* a manual check's file */
    char *reason;   /* a manual check's mark has been given, with these words */
} check_result;

typedef struct {
    double from, to;
    char *reason;
} score_change;

typedef struct {
    bool admit;
    char *reason;
} admission;

typedef struct {
    int format;
    char *assignment, *title;
    double score, max_score;
    GPtrArray *notes;
    char *file, *sha256, *version, *compiler;
    GPtrArray *checks;
    char *refused; /* the first call that the sandbox refused, or NULL */

    /* The rest is filled in by the class book. */
    int attempt;
    bool late, excused;
    double penalty, adjustment;
    score_change *adjusted;
    admission *admission;
    char *file_reason;
    GPtrArray *comments; /* of suspect_line: the instructor's, on lines */
    GPtrArray *remarks;  /* the members above, as sentences for the student */
} result;

extern const shape suspect_shape, value_shape, call_shape, check_shape, result_shape;

result *result_new(const char *assignment_id, const char *title);
result *result_copy(const result *original);
void result_free(result *graded);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(result, result_free)

/* Rounds to two decimal places. */
double points_to_cents(double points);

/* Adds a check that has not been judged. */
check_result *result_add_check(result *graded, const char *id, const char *title, double points);

/* What would give away a hidden case goes into `detail` and `raw`. */
void check_fail(check_result *check, const finding *found);

/* `check` may be NULL. */
bool check_failed_by(const check_result *check, cause why);
bool check_awaits_mark(const check_result *check);

/* Says whether a manual check's file is there. `attached` is its name, or NULL. */
void check_describe_manual(check_result *check, GPtrArray *wanted, const char *attached);

/* Sets `score` and `max_score` from the checks. */
void result_total(result *graded);

/* A copy for students' eyes: hidden cases only if `reveal`, and raw tool output only if `raw`. */
result *result_for_student(const result *graded, bool reveal, bool raw);

/* NULL if no check failed. */
const check_result *result_first_failure(const result *graded);

#endif
