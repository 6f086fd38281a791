#include "model/result.h"

#include "model/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RAW_LINES = 100 };

static const struct {
    const char *name;
    const char *in_hidden_case;
} causes[] = {
    [CAUSE_NONE] = {"", NULL},
    [CAUSE_MISSING_FILE] = {"missing-file", NULL},
    [CAUSE_AMBIGUOUS_FILE] = {"ambiguous-file", NULL},
    [CAUSE_BAD_FILE] = {"bad-file", NULL},
    [CAUSE_COMPILE_ERROR] = {"compile-error", NULL},
    [CAUSE_INTERFACE] = {"interface", "called exit where it must return"},
    [CAUSE_WRONG_OUTPUT] = {"wrong-output", "printed the wrong output"},
    [CAUSE_WRONG_RESULT] = {"wrong-result", "gave a wrong result"},
    [CAUSE_WANTS_INPUT] = {"wants-input", "waited for more input than there was"},
    [CAUSE_CRASH] = {"crash", "crashed"},
    [CAUSE_MEMORY_ERROR] = {"memory-error", "used memory that is not its own"},
    [CAUSE_TIMEOUT] = {"timeout", "ran out of time"},
    [CAUSE_OUTPUT_FLOOD] = {"output-flood", "printed without end"},
    [CAUSE_MEMORY_LIMIT] = {"memory-limit", "used too much memory"},
    [CAUSE_MISSING_CONSTRUCT] = {"missing-construct", NULL},
    [CAUSE_IGNORES_HISTORY] = {"ignores-history", NULL},
    [CAUSE_ILLEGAL_MOVE] = {"illegal-move", "played an illegal move"},
};

const char *cause_name(cause why)
{
    return causes[why].name;
}

finding *finding_new(cause why, const char *format, ...)
{
    finding *found = g_new0(finding, 1);
    found->why = why;
    found->message = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(found->message, format, arguments);
    va_end(arguments);
    return found;
}

finding *finding_copy(const finding *original)
{
    finding *copy = g_memdup2(original, sizeof *original);
    copy->message = g_string_new(original->message->str);
    copy->file = g_strdup(original->file);
    copy->code = g_strdup(original->code);
    copy->raw = g_strdup(original->raw);
    return copy;
}

void finding_set_raw(finding *found, const char *raw)
{
    g_auto(GStrv) lines = text_lines(raw);
    g_autoptr(GPtrArray) kept = strings_new();
    for (char **line = lines; *line && kept->len < MOST_RAW_LINES; line++)
        g_ptr_array_add(kept, text_brief(*line, 300));
    g_free(found->raw);
    found->raw = strings_join(kept, "\n");
}

void finding_free(finding *found)
{
    if (!found)
        return;
    g_string_free(found->message, TRUE);
    g_free(found->file);
    g_free(found->code);
    g_free(found->raw);
    g_free(found);
}

const char *get_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

double get_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool get_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

bool text_is(const json_t *object, const char *key, const char *value)
{
    return g_strcmp0(get_text(object, key), value) == 0;
}

void set_text(json_t *object, const char *key, const char *value)
{
    if (!value)
        return;
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    json_object_set_new(object, key, json_string(valid));
}

void set_number(json_t *object, const char *key, double value)
{
    json_int_t whole = (json_int_t)value;
    json_object_set_new(object, key,
                        value == (double)whole ? json_integer(whole) : json_real(value));
}

void result_fail_check(json_t *check, const finding *found)
{
    set_text(check, "status", "fail");
    set_text(check, "cause", cause_name(found->why));
    if (found->hidden) {
        g_autofree char *message =
            g_strdup_printf("In a hidden case, your program %s.\nHidden cases test only what the "
                            "handout says: read it again, and try inputs of your own.",
                            causes[found->why].in_hidden_case);
        set_text(check, "message", message);
    }
    set_text(check, found->hidden ? "detail" : "message", found->message->str);
    set_text(check, "file", found->file);
    if (found->line > 0)
        set_number(check, "line", found->line);
    set_text(check, "code", found->code);
    set_text(check, "raw", found->raw);
}

void result_total(json_t *result)
{
    double score = 0;
    double max_score = 0;
    EACH_IN (check, result, "checks") {
        if (text_is(check, "status", "manual") && !get_text(check, "reason"))
            continue;
        score += get_number(check, "score");
        max_score += get_number(check, "max_score");
    }
    json_t *adjusted = json_object_get(result, "adjusted");
    if (adjusted)
        set_number(adjusted, "from", score);
    set_number(result, "score", adjusted ? get_number(adjusted, "to") : score);
    set_number(result, "max_score", max_score);
}

json_t *result_for_student(const json_t *result, bool reveal, bool raw)
{
    json_t *copy = json_deep_copy(result);
    EACH_IN (check, copy, "checks") {
        const char *detail = get_text(check, "detail");
        if (!raw || (detail && !reveal))
            json_object_del(check, "raw");
        if (reveal)
            set_text(check, "message", detail);
        json_object_del(check, "detail");
    }
    return copy;
}

json_t *result_first_failure(const json_t *result)
{
    EACH_IN (check, result, "checks")
        if (text_is(check, "status", "fail"))
            return check;
    return NULL;
}

char *json_to_text(const json_t *value)
{
    char *dumped = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(10));
    char *text = g_strconcat(dumped, "\n", NULL);
    free(dumped);
    return text;
}
