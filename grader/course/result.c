#include "course/result.h"

#include <math.h>

enum { MOST_RAW_LINES = 100 };

const cause_kind cause_missing_file = {"missing-file", NULL};
const cause_kind cause_ambiguous_file = {"ambiguous-file", NULL};
const cause_kind cause_bad_file = {"bad-file", NULL};
const cause_kind cause_compile_error = {"compile-error", NULL};
const cause_kind cause_interface = {"interface", "called exit where it must return"};
const cause_kind cause_wrong_output = {"wrong-output", "printed the wrong output"};
const cause_kind cause_wrong_result = {"wrong-result", "gave a wrong result"};
const cause_kind cause_wants_input = {"wants-input", "waited for more input than there was"};
const cause_kind cause_crash = {"crash", "crashed"};
const cause_kind cause_memory_error = {"memory-error", "used memory that is not its own"};
const cause_kind cause_timeout = {"timeout", "ran out of time"};
const cause_kind cause_output_flood = {"output-flood", "printed without end"};
const cause_kind cause_memory_limit = {"memory-limit", "used too much memory"};
const cause_kind cause_missing_construct = {"missing-construct", NULL};
const cause_kind cause_forbidden_construct = {"forbidden-construct", NULL};
const cause_kind cause_uninitialised = {"uninitialised", "used a value that was never set"};
const cause_kind cause_not_allowed = {"not-allowed", "made a call that is not allowed here"};
const cause_kind cause_weak_tests = {"weak-tests"};
const cause_kind cause_leak = {"leak", "did not free its memory"};

static const char *const status_names[] = {"pass", "fail", "skip", "manual", NULL};

static const field suspect_fields[] = {
    {MEMBER(suspect_line, file), FIELD_TEXT},
    {MEMBER(suspect_line, line), FIELD_COUNT},
    {MEMBER(suspect_line, code), FIELD_TEXT},
    {MEMBER(suspect_line, why), FIELD_TEXT},
    {0},
};
const shape suspect_shape = {sizeof(suspect_line), suspect_fields};

static const field value_fields[] = {
    {MEMBER(named_value, name), FIELD_TEXT},
    {MEMBER(named_value, value), FIELD_TEXT},
    {0},
};
const shape value_shape = {sizeof(named_value), value_fields};

static const field call_fields[] = {
    {MEMBER(call_line, function), FIELD_TEXT},
    {MEMBER(call_line, file), FIELD_TEXT},
    {MEMBER(call_line, line), FIELD_COUNT},
    {0},
};
const shape call_shape = {sizeof(call_line), call_fields};

static const field check_fields[] = {
    {MEMBER(check_result, id), FIELD_TEXT},
    {MEMBER(check_result, title), FIELD_TEXT},
    {MEMBER(check_result, status), FIELD_WORD, true, status_names},
    {MEMBER(check_result, score), FIELD_NUMBER, true},
    {MEMBER(check_result, max_score), FIELD_NUMBER, true},
    {MEMBER(check_result, cause), FIELD_TEXT},
    {MEMBER(check_result, message), FIELD_TEXT},
    {MEMBER(check_result, detail), FIELD_TEXT},
    {MEMBER(check_result, file), FIELD_TEXT},
    {MEMBER(check_result, line), FIELD_COUNT},
    {MEMBER(check_result, code), FIELD_TEXT},
    {MEMBER(check_result, raw), FIELD_TEXT},
    {MEMBER(check_result, suspects), FIELD_RECORDS, false, &suspect_shape},
    {MEMBER(check_result, values), FIELD_RECORDS, false, &value_shape},
    {MEMBER(check_result, calls), FIELD_RECORDS, false, &call_shape},
    {MEMBER(check_result, trace), FIELD_TEXT},
    {MEMBER(check_result, cases), FIELD_COUNT},
    {MEMBER(check_result, cases_failed), FIELD_COUNT},
    {MEMBER(check_result, sum), FIELD_TEXT},
    {MEMBER(check_result, review), FIELD_FLAG},
    {MEMBER(check_result, present), FIELD_ANSWER},
    {MEMBER(check_result, reason), FIELD_TEXT},
    {0},
};
const shape check_shape = {sizeof(check_result), check_fields};

static const field change_fields[] = {
    {MEMBER(score_change, from), FIELD_NUMBER, true},
    {MEMBER(score_change, to), FIELD_NUMBER, true},
    {MEMBER(score_change, reason), FIELD_TEXT},
    {0},
};
static const shape change_shape = {sizeof(score_change), change_fields};

static const field admission_fields[] = {
    {MEMBER(admission, admit), FIELD_FLAG, true},
    {MEMBER(admission, reason), FIELD_TEXT},
    {0},
};
static const shape admission_shape = {sizeof(admission), admission_fields};

static const field result_fields[] = {
    {MEMBER(result, format), FIELD_COUNT},
    {MEMBER(result, assignment), FIELD_TEXT},
    {MEMBER(result, title), FIELD_TEXT},
    {MEMBER(result, score), FIELD_NUMBER, true},
    {MEMBER(result, max_score), FIELD_NUMBER, true},
    {MEMBER(result, notes), FIELD_TEXTS, true},
    {MEMBER(result, file), FIELD_TEXT},
    {MEMBER(result, sha256), FIELD_TEXT},
    {MEMBER(result, version), FIELD_TEXT},
    {MEMBER(result, compiler), FIELD_TEXT},
    {MEMBER(result, refused), FIELD_TEXT},
    {MEMBER(result, checks), FIELD_RECORDS, true, &check_shape},
    {MEMBER(result, attempt), FIELD_COUNT},
    {MEMBER(result, late), FIELD_FLAG},
    {MEMBER(result, excused), FIELD_FLAG},
    {MEMBER(result, penalty), FIELD_NUMBER},
    {MEMBER(result, adjustment), FIELD_NUMBER},
    {MEMBER(result, adjusted), FIELD_RECORD, false, &change_shape},
    {MEMBER(result, admission), FIELD_RECORD, false, &admission_shape},
    {MEMBER(result, file_reason), FIELD_TEXT},
    {MEMBER(result, comments), FIELD_RECORDS, false, &suspect_shape},
    {MEMBER(result, remarks), FIELD_TEXTS},
    {0},
};
const shape result_shape = {sizeof(result), result_fields};

static void free_lead(void *item)
{
    g_free(((lead *)item)->file);
    g_free(((lead *)item)->how);
    g_free(item);
}

static GPtrArray *leads_new(void)
{
    return g_ptr_array_new_with_free_func(free_lead);
}

finding *finding_new(cause why, const char *format, ...)
{
    finding *found = g_new0(finding, 1);
    found->why = why;
    found->message = g_string_new(NULL);
    found->values = g_ptr_array_new();
    found->calls = g_ptr_array_new();
    found->leads = leads_new();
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
    copy->name = g_strdup(original->name);
    copy->wrong_value = g_strdup(original->wrong_value);
    copy->wrong_line = g_strdup(original->wrong_line);
    copy->values = g_ptr_array_new();
    copy->calls = g_ptr_array_new();
    copy->leads = leads_new();
    copy->expected = original->expected ? g_string_new_len(original->expected->str,
                                                           (gssize)original->expected->len)
                                        : NULL;
    return copy;
}

lead *finding_lead(finding *found, const char *file, int line)
{
    EACH (lead, known, found->leads)
        if (known->line == line && strcmp(known->file, file) == 0)
            return known;
    lead *added = g_memdup2(&(lead){g_strdup(file), line}, sizeof(lead));
    g_ptr_array_add(found->leads, added);
    return added;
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
    g_free(found->name);
    g_free(found->wrong_value);
    g_free(found->wrong_line);
    EACH (named_value, value, found->values)
        record_free(&value_shape, value);
    EACH (call_line, call, found->calls)
        record_free(&call_shape, call);
    g_ptr_array_unref(found->values);
    g_ptr_array_unref(found->calls);
    g_ptr_array_unref(found->leads);
    G_GNUC_UNUSED g_autoptr(GString) expected = found->expected;
    g_free(found);
}

result *result_new(const char *assignment_id, const char *title)
{
    result *graded = record_new(&result_shape);
    graded->format = RESULT_FORMAT;
    graded->assignment = g_strdup(assignment_id);
    graded->title = g_strdup(title);
    return graded;
}

result *result_copy(const result *original)
{
    return record_copy(&result_shape, original);
}

void result_free(result *graded)
{
    record_free(&result_shape, graded);
}

check_result *result_add_check(result *graded, const char *id, const char *title, double points)
{
    check_result *check = record_new(&check_shape);
    check->id = g_strdup(id);
    check->title = g_strdup(title);
    check->status = STATUS_SKIP;
    check->max_score = points;
    g_ptr_array_add(graded->checks, check);
    return check;
}

void check_fail(check_result *check, const finding *found)
{
    bool is_refusal = found->why == CAUSE_NOT_ALLOWED;
    check->status = STATUS_FAIL;
    text_set(&check->cause, found->why->name);
    text_set(found->hidden ? &check->detail : &check->message, found->message->str);
    if (found->hidden)
        check->message = g_strdup_printf(
            "In a hidden case, your program %s%s%s.\nHidden cases test only what the "
            "handout says: read it again, and try inputs of your own.",
            found->why->in_hidden_case, is_refusal ? ": " : "", is_refusal ? found->name : "");
    check->line = found->line;
    text_set(&check->file, found->file);
    text_set(&check->code, found->code);
    text_set(&check->raw, found->raw);
    EACH (named_value, value, found->values)
        g_ptr_array_add(check->values, record_copy(&value_shape, value));
    EACH (call_line, call, found->calls)
        g_ptr_array_add(check->calls, record_copy(&call_shape, call));
}

bool check_failed_by(const check_result *check, cause why)
{
    return check && g_strcmp0(check->cause, why->name) == 0;
}

bool check_awaits_mark(const check_result *check)
{
    return check->status == STATUS_MANUAL && !check->reason;
}

void check_describe_manual(check_result *check, GPtrArray *wanted, const char *attached)
{
    g_autofree char *names = strings_join(wanted, ", ");
    check->status = STATUS_MANUAL;
    check->present = attached ? ANSWER_YES : *names ? ANSWER_NO : ANSWER_UNKNOWN;
    g_free(check->message);
    check->message = attached ? g_strdup_printf("Present: %s. A person marks it.", attached)
                     : *names ? g_strdup_printf("Absent: hand in one of %s.", names)
                              : g_strdup("A person marks this.");
}

double points_to_cents(double points)
{
    return round(100 * points) / 100;
}

void result_total(result *graded)
{
    graded->score = graded->max_score = 0;
    EACH (check_result, check, graded->checks)
        if (!check_awaits_mark(check)) {
            graded->score += check->score;
            graded->max_score += check->max_score;
        }
    /* So that 0.1 and 0.2 make 0.3. */
    graded->score = round(graded->score * 1e9) / 1e9;
    graded->max_score = round(graded->max_score * 1e9) / 1e9;
}

result *result_for_student(const result *graded, bool reveal, bool raw)
{
    result *copy = result_copy(graded);
    EACH (check_result, check, copy->checks) {
        if (!raw || (check->detail && !reveal))
            text_set(&check->raw, NULL);
        if (reveal && check->detail)
            text_set(&check->message, check->detail);
        text_set(&check->detail, NULL);
    }
    return copy;
}

const check_result *result_first_failure(const result *graded)
{
    EACH (check_result, check, graded->checks)
        if (check->status == STATUS_FAIL)
            return check;
    return NULL;
}
