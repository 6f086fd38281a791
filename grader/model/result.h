/* The result of grading one submission. It is the JSON object that docs/results.md describes, so
 * that what is stored, cached and rendered cannot drift apart. */
#ifndef MODEL_RESULT_H
#define MODEL_RESULT_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#define RPSKIT_VERSION "1.0.0"
enum { RESULT_FORMAT = 1 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Loops over the objects in an array member. */
#define EACH_IN(item, object, key)                                                                 \
    for (size_t item##_at = 0, item##_once = 1; item##_once; item##_once = 0)                      \
        for (json_t * (item); ((item) = json_array_get(json_object_get(object, key), item##_at));  \
             item##_at++)

typedef enum {
    CAUSE_NONE,
    CAUSE_MISSING_FILE,
    CAUSE_AMBIGUOUS_FILE,
    CAUSE_BAD_FILE,
    CAUSE_COMPILE_ERROR,
    CAUSE_INTERFACE,
    CAUSE_WRONG_OUTPUT,
    CAUSE_WRONG_RESULT,
    CAUSE_WANTS_INPUT,
    CAUSE_CRASH,
    CAUSE_MEMORY_ERROR,
    CAUSE_TIMEOUT,
    CAUSE_OUTPUT_FLOOD,
    CAUSE_MEMORY_LIMIT,
    CAUSE_MISSING_CONSTRUCT,
    CAUSE_IGNORES_HISTORY,
    CAUSE_ILLEGAL_MOVE,
} cause;

const char *cause_name(cause why);

/* One thing that is wrong with a submission. Its text is safe to print. */
typedef struct {
    cause why;
    GString *message;
    char *file; /* with `line` and `code`, where known */
    int line;
    char *code;
    char *raw;   /* the compiler's or sanitizer's own words */
    bool hidden; /* the message gives away a hidden case */
} finding;

finding *finding_new(cause why, const char *format, ...) G_GNUC_PRINTF(2, 3);
finding *finding_copy(const finding *original);
void finding_set_raw(finding *found, const char *raw);
void finding_free(finding *found);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(finding, finding_free)

/* Members by key. A missing one reads as NULL, 0 or false. */
const char *get_text(const json_t *object, const char *key);
double get_number(const json_t *object, const char *key);
bool get_flag(const json_t *object, const char *key);
bool text_is(const json_t *object, const char *key, const char *value);
void set_text(json_t *object, const char *key, const char *value);
void set_number(json_t *object, const char *key, double value);

/* Marks a check as failed. What would give away a hidden case goes into "detail" and "raw". */
void result_fail_check(json_t *check, const finding *found);

/* Sets "score" and "max_score" from the checks and the instructor's decisions. */
void result_total(json_t *result);

/* A copy for students' eyes: hidden cases only if `reveal`, and raw tool output only if `raw`. */
json_t *result_for_student(const json_t *result, bool reveal, bool raw);

/* The first failed check, or NULL. */
json_t *result_first_failure(const json_t *result);

/* Indented, with a final newline. */
char *json_to_text(const json_t *value);

#endif
