#include "report/class/class_results.h"

#include "base/files.h"
#include "book/export/columns.h"
#include "book/grades/grades.h"
#include "book/people/people_by_key.h"
#include "book/store/decisions_in_force.h"
#include "report/class/safe_csv.h"
#include "submission/source_validity.h"

#include <string.h>

/* The run that last added to the assignment's work, or 0. */
static int last_arrival(const term *state, const homework *due)
{
    GPtrArray *deliveries = book_log(state->book, LOG_DELIVERIES);
    int last = 0;
    EACH (student, person, state->students)
        last = MAX(last, term_grade(person, due)->newest_delivery);
    return last ? ((delivery *)deliveries->pdata[last - 1])->stamp.run : 0;
}

/* Students who have nothing for any of the assignments whose work came last. */
static void list_missing(class_results *room)
{
    int latest = 0;
    EACH (homework, due, room->columns)
        latest = MAX(latest, last_arrival(room->state, due));
    g_autoptr(GPtrArray) due_now = g_ptr_array_new();
    EACH (homework, due, room->columns)
        if (last_arrival(room->state, due) == latest)
            g_ptr_array_add(due_now, due);
    EACH (enrolment, enrolled, room->state->roster->enrolments) {
        const student *person = term_student(room->state, enrolled->id);
        bool has_work = !person->listed || due_now->len == 0;
        EACH (homework, due, due_now)
            has_work |= term_grade(person, due)->final != NULL;
        EACH (delivery, handed, person->deliveries)
            has_work |= handed->stamp.run >= latest && person->ungraded->len > 0;
        if (!has_work)
            strings_add(room->missing, "%s (%s)", enrolled->name, enrolled->id);
    }
}

class_results *class_results_new(const term *state, gint64 seed)
{
    class_results *room = g_new(class_results, 1);
    *room = (class_results){state, g_ptr_array_new(), g_ptr_array_new(), strings_new(), seed};
    EACH (student, person, state->students)
        if (person->listed)
            g_ptr_array_add(room->students, person);
    /* A course that always says which assignment it means may not use the others at all. */
    bool wants_all = false;
    EACH (delivery, handed, book_log(state->book, LOG_DELIVERIES))
        wants_all |= handed->meant_for->len == 0;
    EACH (homework, due, state->homeworks)
        if (columns_are_wanted(state, due) || (due->outline && wants_all))
            g_ptr_array_add(room->columns, due);
    if (state->roster)
        list_missing(room);
    return room;
}

void class_results_free(class_results *room)
{
    g_ptr_array_unref(room->students);
    g_ptr_array_unref(room->columns);
    g_ptr_array_unref(room->missing);
    g_free(room);
}

char *class_results_source(const term *state, const submitted_file *file)
{
    g_autoptr(GBytes) bytes = book_read_file(state->book, file->hash);
    g_autoptr(GString) source = source_read(&(submitted_file){.bytes = bytes});
    g_autofree char *valid = g_utf8_make_valid(source->str, (gssize)source->len);
    return text_plain(valid);
}

char *class_results_work_name(const submitted_file *file)
{
    const char *name = files_base(file->shown);
    g_auto(GStrv) ending = text_match("\\.\\w{1,8}$", name);
    return strlen(name) <= 200 && !text_matches("^[.-]|[\\\\:*?\"<>|]", name)
               ? g_strdup(name)
               : class_results_safe_name(name, ending ? ending[0] : "");
}

GPtrArray *class_results_files_that_count(const grade *standing)
{
    GPtrArray *files = g_ptr_array_new();
    for (guint i = 0; standing->counts && i < standing->counts->graded->len; i++)
        if (((submitted_file *)standing->counts->graded->pdata[i])->hash)
            g_ptr_array_add(files, standing->counts->graded->pdata[i]);
    EACH (outline_check, check, standing->due->outline->checks)
        if (grade_attachment(standing, check))
            g_ptr_array_add(files, (void *)grade_attachment(standing, check));
    return files;
}

static json_t *exclusion_to_json(const exclusion *why)
{
    if (!why)
        return json_null();
    json_t *object = json_pack("{ss ss}", "cause", why->cause, "message", why->message);
    json_object_update_missing(object, why->details);
    return object;
}

static json_t *student_to_json(const student *person)
{
    json_t *results = json_array();
    EACH (grade, standing, person->grades)
        if (standing->final)
            json_array_append_new(results, record_to_json(&result_shape, standing->final));
    return json_pack("{ss ss* so so* so}", "id", person->id, "name", person->name, "results",
                     results, "ungraded",
                     person->ungraded->len ? json_of_texts(person->ungraded) : NULL, "excluded",
                     exclusion_to_json(person->excluded));
}

char *class_results_json(const class_results *room, json_t *similar)
{
    json_t *pairs = json_deep_copy(similar);
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        json_object_del(json_array_get(pairs, i), "lines");
        json_object_del(json_array_get(pairs, i), "earlier");
    }
    json_t *columns = json_array();
    json_t *students = json_array();
    json_t *attention = json_array();
    EACH (homework, due, room->columns)
        json_array_append_new(columns, json_of_text(due->id));
    EACH (student, person, room->students)
        json_array_append_new(students, student_to_json(person));
    EACH (item, needed, room->state->attention)
        json_array_append_new(attention, record_to_json(&item_shape, needed));
    g_autoptr(json_t) all =
        json_pack("{si sI so so so so so so}", "format", RESULT_FORMAT, "seed",
                  (json_int_t)room->seed, "assignments", columns, "students", students, "attention",
                  attention, "similar", pairs, "unassigned", json_of_texts(room->state->unassigned),
                  "missing", json_of_texts(room->missing));
    return json_to_text(all);
}

char *class_results_grades_csv(const class_results *room)
{
    g_autoptr(GPtrArray) rows = csv_rows_new();
    GPtrArray *header = csv_add_row(rows, "id", NULL);
    EACH (homework, due, room->columns)
        strings_add(header, "%s", due->id);
    EACH (student, person, room->students) {
        GPtrArray *row = csv_add_row(rows, person->id, NULL);
        EACH (homework, due, room->columns)
            g_ptr_array_add(row, grade_cell(term_grade(person, due)));
    }
    return csv_from_rows(rows);
}

char *class_results_decisions_csv(const class_results *room)
{
    g_autoptr(GPtrArray) rows = csv_rows_new();
    g_autoptr(GPtrArray) in_force = decisions_in_force(room->state);
    csv_add_row(rows, "student", "assignment", "decision", "value", "reason", NULL);
    EACH (decision, made, in_force) {
        g_autofree char *reason = decision_explanation(made);
        csv_add_row(rows, decision_subject(room->state, made), made->assignment,
                    decision_word(made), made->value, reason, NULL);
    }
    return csv_from_rows(rows);
}

static char *describe_rubric(const homework *due, const check_result *check)
{
    const rubric_check *rubric = due->current ? assignment_check_named(due->task, check->id) : NULL;
    GString *text = g_string_new(check->title);
    for (guint i = 0; rubric && i < rubric->items->len; i++) {
        const rubric_item *each = rubric->items->pdata[i];
        g_string_append_printf(text, ". (%u) %g: %s", i + 1, each->points, each->text);
    }
    return g_string_free(text, FALSE);
}

char *class_results_marking_sheet(const term *state)
{
    g_autoptr(GPtrArray) rows = csv_rows_new();
    csv_add_row(rows, "student", "assignment", "decision", "value", "reason", "out of", "rubric",
                "attempt", "unmet", "by", NULL);
    EACH (homework, due, state->homeworks)
        EACH (student, person, state->students) {
            const grade *standing = term_grade(person, due);
            bool stands_for_group = !standing->group || standing->group->pdata[0] == standing;
            const result *final = person->listed && stands_for_group ? standing->final : NULL;
            for (guint i = 0; final && standing->counts && i < final->checks->len; i++) {
                const check_result *check = final->checks->pdata[i];
                if (!grade_awaits_mark(standing, check))
                    continue;
                GPtrArray *row = csv_add_row(rows, person->id, due->id, check->id, "", "", NULL);
                strings_add(row, "%g", check->max_score);
                g_ptr_array_add(row, describe_rubric(due, check));
                strings_add(row, "%d", standing->counts->number);
                strings_add(row, "%s", "");
                strings_add(row, "%s", "");
            }
        }
    return csv_from_rows(rows);
}
