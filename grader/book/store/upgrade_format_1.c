#include "book/store/upgrade_format_1.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/time.h"
#include "book/store/book_settings.h"
#include "book/store/log_record_types.h"
#include "course/course.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define SOURCE "the results folder of format 1"

static const char *text_in(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool is_due(const class_book *book)
{
    g_autofree char *path = book_path(book, "grades.json");
    return files_exist(path);
}

static json_t *read_json(const class_book *book, const char *name)
{
    g_autofree char *path = book_path(book, name);
    return json_load_file(path, 0, NULL);
}

static bool is_whole(const json_t *grades)
{
    const json_t *students = json_object_get(grades, "students");
    for (size_t i = 0; i < json_array_size(students); i++) {
        const json_t *person = json_array_get(students, i);
        const char *id = NULL;
        json_t *work = NULL;
        if (!text_in(person, "id"))
            return false;
        json_object_foreach (json_object_get(person, "work"), id, work)
            if (!text_in(work, "key") ||
                g_strcmp0(text_in(json_object_get(work, "result"), "assignment"), id) != 0)
                return false;
    }
    return json_is_array(students) && json_integer_value(json_object_get(grades, "format")) == 1;
}

static json_t *read_grades(const class_book *book)
{
    json_t *grades = read_json(book, "grades.json");
    if (!is_whole(grades))
        fatal("%s is damaged: restore it, or grade into a new --out",
              book_path(book, "grades.json"));
    return grades;
}

/* Takes `value`. */
static void add_decision(class_book *book, const delivery *handed, decision_kind kind,
                         const char *check, char *value, const char *reason)
{
    g_autofree char *id = text_composed(handed->student);
    g_autofree char *key = handed->participant
                               ? g_strdup_printf("%s_%" G_GINT64_FORMAT, id, handed->participant)
                               : g_strdup(id);
    g_autoptr(GPtrArray) unmet = strings_new();
    decision made = {.student = key,
                     .unmet = unmet,
                     .assignment = handed->inherited->assignment,
                     .kind = kind,
                     .check = (char *)check,
                     .value = value,
                     .reason = (char *)reason,
                     .source = SOURCE};
    book_append(book, LOG_DECISIONS, record_copy(&decision_shape, &made));
    g_free(value);
}

/* Format 1 kept decisions inside the verdict. Moves them to the book's log, which leaves the
 * verdict as the grader gave it. */
static void lift_decisions(class_book *book, delivery *handed)
{
    result *verdict = handed->inherited;
    if (verdict->file_reason && verdict->file)
        add_decision(book, handed, DECIDE_FILE, NULL, g_strdup(verdict->file),
                     verdict->file_reason);
    if (verdict->adjusted)
        add_decision(book, handed, DECIDE_SCORE, NULL, g_strdup_printf("%g", verdict->adjusted->to),
                     verdict->adjusted->reason);
    if (verdict->admission)
        add_decision(book, handed, DECIDE_ADMIT, NULL,
                     g_strdup(verdict->admission->admit ? "yes" : "no"),
                     verdict->admission->reason);
    EACH (check_result, check, verdict->checks)
        if (check->reason) {
            add_decision(book, handed, DECIDE_MARK, check->id, g_strdup_printf("%g", check->score),
                         check->reason);
            text_set(&check->reason, NULL);
            check->score = 0;
        }
    g_autoptr(json_t) plain = record_to_json(&result_shape, verdict);
    const char *const lifted[] = {"file_reason", "adjusted", "admission", "late"};
    for (size_t i = 0; i < G_N_ELEMENTS(lifted); i++)
        json_object_del(plain, lifted[i]);
    result_free(verdict);
    handed->inherited = record_from_json(&result_shape, plain);
    result_total(handed->inherited);
}

char *upgrade_keep_product(class_book *book, const char *name)
{
    g_autofree char *relative = files_join("cache", files_base(name));
    g_autofree char *path = book_path(book, relative);
    g_autoptr(GString) bytes = files_try_read(path, SIZE_MAX);
    return bytes ? book_keep_file(book, bytes) : NULL;
}

static delivery *new_delivery(const json_t *person)
{
    delivery *handed = record_new(&delivery_shape);
    handed->is_on_trust = true;
    handed->student = g_strdup(text_in(person, "id"));
    handed->name = g_strdup(text_in(person, "name"));
    return handed;
}

/* Blackboard's attempts were numbered by their time, as in 20260903101500. */
static void read_rank(delivery *handed, gint64 attempt)
{
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, attempt);
    g_auto(GStrv) parts = text_match("^(2\\d{3})(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)(\\d\\d)$", digits);
    g_autofree char *stamp = parts ? g_strjoinv("-", parts + 1) : NULL;
    handed->time = stamp ? time_parse(stamp) : 0;
    handed->rank = handed->time ? handed->time : attempt;
}

static void note_assignment(GHashTable *outlines, const result *verdict)
{
    if (g_hash_table_contains(outlines, verdict->assignment))
        return;
    const assignment *task = course_find(verdict->assignment);
    edition *outline = task && !task->problem ? edition_of(task) : record_new(&edition_shape);
    if (!outline->id) {
        outline->id = g_strdup(verdict->assignment);
        outline->name = g_strdup(verdict->assignment);
        outline->title = g_strdup(verdict->title);
        EACH (check_result, check, verdict->checks) {
            g_autoptr(GPtrArray) none = strings_new();
            outline_check same = {check->id, check->title, check->max_score,
                                  check->status == STATUS_MANUAL, none};
            g_ptr_array_add(outline->checks, record_copy(&outline_check_shape, &same));
        }
        outline->cases = g_strdup("");
    }
    outline->tools = g_strdup("");
    g_hash_table_insert(outlines, outline->id, outline);
}

static void add_work(class_book *book, const json_t *person, const json_t *work,
                     GHashTable *outlines)
{
    delivery *handed = new_delivery(person);
    handed->inherited = record_from_json(&result_shape, json_object_get(work, "result"));
    handed->origin = g_strdup(text_in(work, "origin"));
    handed->late = handed->inherited->late;
    handed->participant = json_integer_value(json_object_get(work, "participant"));
    read_rank(handed, json_integer_value(json_object_get(work, "attempt")));
    /* A namesake's id had the number in it already. */
    g_autofree char *ending = g_strdup_printf("_%" G_GINT64_FORMAT, handed->participant);
    handed->participant *= !g_str_has_suffix(handed->student, ending);
    g_autofree char *library = g_strconcat(text_in(work, "key"), ".so", NULL);
    handed->library = upgrade_keep_product(book, library);
    const json_t *excluded = json_object_get(work, "excluded");
    handed->excluded = json_is_object(excluded) ? json_to_text(excluded) : NULL;

    g_autofree char *cell = g_strdup_printf("%g", handed->inherited->score);
    g_autofree char *key = text_composed(handed->student);
    note_assignment(outlines, handed->inherited);
    lift_decisions(book, handed);
    /* A result with no origin stood for decisions about work that was never handed in. */
    bool was_handed_in = handed->origin || handed->inherited->file;
    score_entry entry = {.student = key,
                         .assignment = handed->inherited->assignment,
                         .cell = cell,
                         .earned = was_handed_in ? handed->inherited->score : -1,
                         .attempt = was_handed_in,
                         .why = "it was in " SOURCE};
    book_append(book, LOG_SCORES, record_copy(&score_shape, &entry));
    if (!was_handed_in)
        g_clear_pointer(&handed->inherited, result_free);
    book_append(book, LOG_DELIVERIES, handed);
}

/* Students who had handed in nothing were in the outputs, unless they had left. */
static void add_those_without_work(class_book *book)
{
    g_autoptr(json_t) outputs = read_json(book, "../class.json");
    const json_t *students = json_object_get(outputs, "students");
    for (size_t i = 0; i < json_array_size(students); i++) {
        const json_t *person = json_array_get(students, i);
        if (text_in(person, "id") && json_array_size(json_object_get(person, "results")) == 0)
            book_append(book, LOG_DELIVERIES, new_delivery(person));
    }
}

/* Format 1's cache has a verdict on every file that was ever graded. Remembers the files that no
 * longer count, so that they are known to be old if they come again. */
static void keep_superseded(class_book *book)
{
    g_autoptr(GHashTable) counting = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (delivery, handed, book_log(book, LOG_DELIVERIES))
        if (handed->inherited && handed->inherited->sha256)
            g_hash_table_add(counting, handed->inherited->sha256);
    g_autofree char *cache = book_path(book, "cache");
    g_autoptr(GPtrArray) names = files_list(cache);
    g_autoptr(GString) hashes = g_string_new(NULL);
    EACH (char, name, names) {
        g_autofree char *relative = files_join("cache", name);
        g_autoptr(json_t) verdict = read_json(book, relative);
        const char *hash = text_in(verdict, "sha256");
        if (hash && !g_hash_table_contains(counting, hash))
            g_string_append_printf(hashes, "%s ", hash);
    }
    book_remember(book, SUPERSEDED_FILES, hashes->str);
}

static void copy_grades(class_book *book, const json_t *grades)
{
    g_autoptr(GHashTable) outlines = g_hash_table_new(g_str_hash, g_str_equal);
    const json_t *students = json_object_get(grades, "students");
    for (size_t i = 0; i < json_array_size(students); i++) {
        const char *id = NULL;
        json_t *work = NULL;
        json_object_foreach (json_object_get(json_array_get(students, i), "work"), id, work)
            add_work(book, json_array_get(students, i), work, outlines);
    }
    add_those_without_work(book);
    GHashTableIter each;
    g_hash_table_iter_init(&each, outlines);
    for (edition *outline; g_hash_table_iter_next(&each, NULL, (void **)&outline);) {
        outline->last_delivery = (int)book_log(book, LOG_DELIVERIES)->len;
        book_append(book, LOG_EDITIONS, outline);
    }
    keep_superseded(book);
    book_remember_number(book, DECISIONS_SCORED, (int)book_log(book, LOG_DECISIONS)->len);
}

static void copy_into(class_book *book, json_t *grades, bool is_new)
{
    book_next_run(book, "opening " SOURCE);
    if (is_new)
        copy_grades(book, grades);
    json_decref(grades);
    book_commit(book);
    /* If grades.json were left in place, it could one day stand in for a book that was lost. */
    g_autofree char *old = book_path(book, "grades.json");
    g_autofree char *aside = book_path(book, "grades-format-1.json");
    must(rename(old, aside) == 0, "rename", old);
}

const book_upgrade from_format_1 = {is_due, read_grades, copy_into};
