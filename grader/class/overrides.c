#include "class/overrides.h"

#include "build/submission.h"
#include "class/roster.h"
#include "model/course.h"
#include "model/fatal.h"
#include "model/files.h"

#include <string.h>

enum { STUDENT, ASSIGNMENT, DECISION, VALUE, REASON, COLUMNS };
static const char *const headings[] = {
    "student|(student[ _]?)?id", "assignment", "decision", "value", "reason", NULL};

typedef struct {
    char *where;
    const char *cells[COLUMNS];
} override_row;

/* How well a student answers to `who`: 2 by any id, 1 by name, and 0 not at all. */
static int likeness(const student *person, const char *who)
{
    g_autofree char *wanted = g_utf8_casefold(who, -1);
    g_autofree char *id = g_utf8_casefold(person->id, -1);
    g_autofree char *wanted_name = roster_name_key(who);
    g_autofree char *name = roster_name_key(person->name ? person->name : "");
    if (strcmp(wanted, id) == 0 || strings_contain(person->aliases, wanted))
        return 2;
    return *name && strcmp(wanted_name, name) == 0;
}

static student *find_student(const override_row *row, const class_list *everyone)
{
    student *found = g_hash_table_lookup(everyone->by_id, row->cells[STUDENT]);
    if (found)
        return found;
    int best = 0;
    bool tied = false;
    EACH (student, person, everyone->students) {
        int score = likeness(person, row->cells[STUDENT]);
        tied = score == best || (tied && score < best);
        found = score > best ? person : found;
        best = MAX(best, score);
    }
    if (!found || tied)
        fatal("%s: \"%s\" matches %s", row->where, row->cells[STUDENT],
              found ? "more than one student: use the id in grades.csv" : "no student");
    return found;
}

static handed_file *find_file(const override_row *row, const decision *made,
                              const class_list *everyone)
{
    handed_file *found = NULL;
    for (int exactly = 1; exactly >= 0 && !found; exactly--)
        EACH (handed_file, file, made->person->files) {
            const char *value = row->cells[VALUE];
            if (exactly ? strcmp(file->shown, value) != 0
                        : g_ascii_strcasecmp(file->shown, value) != 0 &&
                              g_ascii_strcasecmp(files_base(file->shown), value) != 0)
                continue;
            if (found && found->attempt == file->attempt)
                fatal("%s: \"%s\" could be %s or %s", row->where, value, found->shown, file->shown);
            found = found && found->attempt > file->attempt ? found : file;
        }
    if (found)
        return found;
    /* The row may be another week's, whose download is not part of this run. */
    const json_t *earlier = json_object_get(made->person->earlier, made->task->id);
    if (get_text(json_object_get(earlier, "result"), "file_reason"))
        return NULL;
    g_autoptr(submission) work = submission_choose(made->task, made->person->files, NULL);
    if (work->handed_in)
        fatal("%s: %s handed in no file named \"%s\"", row->where, made->person->id,
              row->cells[VALUE]);
    strings_add(everyone->notices, "Not applied: %s. Give the download that has %s's \"%s\".",
                row->where, made->person->id, row->cells[VALUE]);
    return NULL;
}

static double read_points(const override_row *row, double most)
{
    g_autofree char *number = g_strdelimit(g_strdup(row->cells[VALUE]), ",", '.');
    if (!text_matches("^(\\d+\\.?\\d{0,2}|\\.\\d{1,2})0*$", number) ||
        g_ascii_strtod(number, NULL) > most)
        fatal("%s: the value must be points from 0 to %g, not \"%s\"", row->where, most,
              row->cells[VALUE]);
    return g_ascii_strtod(number, NULL);
}

static void read_decision(const override_row *row, decision *made, const class_list *everyone)
{
    const char *word = row->cells[DECISION];
    const rubric_check *check = assignment_check_named(made->task, word);
    double most = 0;
    EACH (rubric_check, each, made->task->checks)
        most += each->points;
    if (check && check->kind == CHECK_MANUAL) {
        made->kind = DECIDE_MANUAL;
        made->check = check;
        made->value = read_points(row, check->points);
    } else if (g_ascii_strcasecmp(word, "score") == 0) {
        made->kind = DECIDE_SCORE;
        made->value = read_points(row, most);
    } else if (g_ascii_strcasecmp(word, "file") == 0) {
        made->kind = DECIDE_FILE;
        made->file = find_file(row, made, everyone);
    } else if (g_ascii_strcasecmp(word, "admit") == 0 && assignment_strategy_suite(made->task)) {
        made->kind = DECIDE_ADMISSION;
        made->value = text_matches("(?i)^(y|yes|true|1)$", row->cells[VALUE]);
        if (!made->value && !text_matches("(?i)^(n|no|false|0)$", row->cells[VALUE]))
            fatal("%s: the value must be yes or no", row->where);
    } else {
        fatal("%s: \"%s\" is not a decision for %s: use file, score, admit (for a strategy) or the "
              "id of a manual check",
              row->where, word, made->task->id);
    }
}

static void free_decision(void *item)
{
    g_free(((decision *)item)->reason);
    g_free(item);
}

static void add_row(GPtrArray *decisions, const override_row *row, const class_list *everyone)
{
    /* Some spreadsheets take 12.1 for a number, and save it as 12,1. */
    g_autofree char *id = g_strdelimit(g_strdup(row->cells[ASSIGNMENT]), ",", '.');
    decision made = {.person = find_student(row, everyone), .task = course_find(id)};
    if (!made.task)
        fatal("%s: there is no assignment \"%s\"", row->where, row->cells[ASSIGNMENT]);
    read_decision(row, &made, everyone);
    if (!*row->cells[REASON])
        fatal("%s: give a reason", row->where);
    EACH (decision, other, decisions)
        if (other->person == made.person && other->task == made.task && other->kind == made.kind &&
            other->check == made.check)
            fatal("%s: an earlier row already decides this", row->where);
    made.reason = g_strdup(row->cells[REASON]);
    g_ptr_array_add(decisions, g_memdup2(&made, sizeof made));
}

GPtrArray *overrides_read(const char *path, const class_list *everyone)
{
    GPtrArray *decisions = g_ptr_array_new_with_free_func(free_decision);
    if (!path)
        return decisions;
    g_autoptr(sheet) table =
        sheet_read(path, headings, "the columns student, assignment, decision, value and reason");
    EACH (sheet_row, cells, table->rows) {
        g_autofree char *where = g_strdup_printf("%s, row %u", path, cells->number);
        override_row row = {where, {NULL}};
        for (int i = 0; i < COLUMNS; i++)
            row.cells[i] = sheet_cell(cells, sheet_column(table, headings[i]));
        for (int i = (int)table->header->cells->len; i < (int)cells->cells->len; i++)
            if (*sheet_cell(cells, i))
                fatal("%s: it has more cells than the header: put quotes around a cell that holds "
                      "the separator",
                      where);
        add_row(decisions, &row, everyone);
    }
    return decisions;
}

const decision *overrides_find(GPtrArray *decisions, const student *person, const assignment *task,
                               decision_kind kind)
{
    EACH (decision, made, decisions)
        if (made->person == person && made->task == task && made->kind == kind)
            return made;
    return NULL;
}

static void apply(json_t *result, const decision *made)
{
    if (made->file)
        set_text(result, "file_reason", made->reason);
    if (made->kind == DECIDE_ADMISSION)
        json_object_set_new(
            result, "admission",
            json_pack("{sb ss}", "admit", made->value != 0, "reason", made->reason));
    if (made->kind == DECIDE_SCORE) {
        json_object_set_new(result, "adjusted", json_pack("{ss}", "reason", made->reason));
        set_number(json_object_get(result, "adjusted"), "to", made->value);
    }
    EACH_IN (check, result, "checks")
        if (made->check && text_is(check, "id", made->check->id)) {
            set_number(check, "score", made->value);
            set_text(check, "reason", made->reason);
        }
}

void overrides_apply(GPtrArray *decisions, const student *person, const assignment *task)
{
    json_t *result = student_result(person, task);
    json_object_del(result, "adjusted");
    json_object_del(result, "admission");
    EACH_IN (check, result, "checks")
        if (json_object_del(check, "reason") == 0)
            set_number(check, "score", 0);
    EACH (decision, made, decisions)
        if (made->person == person && made->task == task)
            apply(result, made);
    result_total(result);
}

bool overrides_were_applied(const json_t *result)
{
    EACH_IN (check, result, "checks")
        if (get_text(check, "reason"))
            return true;
    return json_object_get(result, "adjusted") || json_object_get(result, "admission") ||
           get_text(result, "file_reason");
}
