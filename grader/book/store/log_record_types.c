#include "book/store/log_record_types.h"

#include "base/files.h"
#include "course/course.h"
#include "course/kinds.h"
#include "score/assignment_digest.h"
#include "submission/source_validity.h"
#include "submission/submitted_files.h"

#include <string.h>

const char *const decision_names[] = {
    "",       "file",    "score",   "admit",     "adjust",  "attempt",   "excuse", "withdraw",
    "extend", "same-as", "dismiss", "overwrite", "comment", "handed-in", "attach", NULL};

static const field decision_fields[] = {
    {MEMBER(decision, student), FIELD_TEXT},
    {MEMBER(decision, assignment), FIELD_TEXT},
    {MEMBER(decision, kind), FIELD_WORD, false, decision_names},
    {MEMBER(decision, check), FIELD_TEXT},
    {MEMBER(decision, value), FIELD_TEXT},
    {MEMBER(decision, reason), FIELD_TEXT},
    {MEMBER(decision, other), FIELD_TEXT},
    {MEMBER(decision, delivery), FIELD_COUNT},
    {MEMBER(decision, source), FIELD_TEXT},
    {MEMBER(decision, row), FIELD_COUNT},
    {MEMBER(decision, revokes), FIELD_COUNT},
    {MEMBER(decision, seen), FIELD_TEXT},
    {MEMBER(decision, file), FIELD_TEXT},
    {MEMBER(decision, line), FIELD_COUNT},
    {MEMBER(decision, unmet), FIELD_TEXTS},
    {MEMBER(decision, work), FIELD_TEXT},
    {MEMBER(decision, by), FIELD_TEXT},
    {MEMBER(decision, is_shared), FIELD_FLAG},
    {0},
};
const shape decision_shape = {sizeof(decision), decision_fields};

static const field outline_check_fields[] = {
    {MEMBER(outline_check, id), FIELD_TEXT},       {MEMBER(outline_check, title), FIELD_TEXT},
    {MEMBER(outline_check, points), FIELD_NUMBER}, {MEMBER(outline_check, manual), FIELD_FLAG},
    {MEMBER(outline_check, files), FIELD_TEXTS},   {0},
};
const shape outline_check_shape = {sizeof(outline_check), outline_check_fields};

static const field edition_fields[] = {
    {MEMBER(edition, id), FIELD_TEXT},
    {MEMBER(edition, name), FIELD_TEXT},
    {MEMBER(edition, title), FIELD_TEXT},
    {MEMBER(edition, outside), FIELD_FLAG},
    {MEMBER(edition, wanted), FIELD_TEXTS},
    {MEMBER(edition, checks), FIELD_RECORDS, false, &outline_check_shape},
    {MEMBER(edition, given), FIELD_TEXTS},
    {MEMBER(edition, starters), FIELD_TEXTS},
    {MEMBER(edition, headers), FIELD_TEXTS},
    {MEMBER(edition, cases), FIELD_TEXT},
    {MEMBER(edition, tools), FIELD_TEXT},
    {MEMBER(edition, last_delivery), FIELD_COUNT},
    {0},
};
const shape edition_shape = {sizeof(edition), edition_fields};

static const field score_fields[] = {
    {MEMBER(score_entry, student), FIELD_TEXT},      {MEMBER(score_entry, id), FIELD_TEXT},
    {MEMBER(score_entry, assignment), FIELD_TEXT},   {MEMBER(score_entry, cell), FIELD_TEXT},
    {MEMBER(score_entry, earned), FIELD_NUMBER},     {MEMBER(score_entry, attempt), FIELD_COUNT},
    {MEMBER(score_entry, edition), FIELD_COUNT},     {MEMBER(score_entry, why), FIELD_TEXT},
    {MEMBER(score_entry, fell), FIELD_FLAG},         {MEMBER(score_entry, fell_from), FIELD_NUMBER},
    {MEMBER(score_entry, by_new_rules), FIELD_FLAG}, {0},
};
const shape score_shape = {sizeof(score_entry), score_fields};

static const field timing_fields[] = {
    {MEMBER(timing, delivery), FIELD_COUNT},
    {MEMBER(timing, time), FIELD_LARGE},
    {MEMBER(timing, is_of_later_work), FIELD_FLAG},
    {MEMBER(timing, is_due_date), FIELD_FLAG},
    {0},
};
const shape timing_shape = {sizeof(timing), timing_fields};

static const field owner_fields[] = {
    {MEMBER(owner_entry, key), FIELD_TEXT},
    {MEMBER(owner_entry, person), FIELD_TEXT},
    {MEMBER(owner_entry, row), FIELD_TEXT},
    {MEMBER(owner_entry, doubt), FIELD_TEXT},
    {MEMBER(owner_entry, is_on_a_roster), FIELD_FLAG},
    {0},
};
const shape owner_shape = {sizeof(owner_entry), owner_fields};

static const field setting_fields[] = {
    {MEMBER(setting_entry, name), FIELD_TEXT},
    {MEMBER(setting_entry, value), FIELD_TEXT},
    {0},
};
const shape setting_shape = {sizeof(setting_entry), setting_fields};

void timing_apply(const timing *stated, GPtrArray *deliveries)
{
    delivery *handed = deliveries->pdata[stated->delivery - 1];
    *(stated->is_due_date        ? &handed->own_due
      : stated->is_of_later_work ? &handed->outdated_at
                                 : &handed->time) = stated->time;
}

const char *decision_word(const decision *made)
{
    return made->check ? made->check : decision_names[made->kind];
}

char *decision_explanation(const decision *made)
{
    GString *text = g_string_new(NULL);
    EACH (char, item, made->unmet)
        g_string_append_printf(text, "Not met: %s. ", item);
    return g_strchomp(g_string_free(g_string_append(text, made->reason), FALSE));
}

static void note_course_files(edition *outline, const assignment *task)
{
    EACH (char, course, course_folders()) {
        g_autofree char *folder = files_join(course, "assignments/include");
        g_ptr_array_extend_and_steal(outline->headers, files_list(folder));
    }
    outline->cases = assignment_digest(task);
}

static void note_starter(edition *outline, const assignment *task)
{
    g_autofree char *folder = assignment_area(task, "starter");
    g_autoptr(GPtrArray) files = submitted_list_new();
    submitted_add_folder(files, folder, "");
    EACH (submitted_file, file, files) {
        g_autoptr(GString) bytes = source_read(file);
        strings_add(outline->given, "%s", file->name);
        if (bytes->len > 0)
            g_ptr_array_add(outline->starters, source_digest(bytes));
    }
}

edition *edition_of(const assignment *task)
{
    edition *outline = record_new(&edition_shape);
    outline->id = g_strdup(task->id);
    outline->name = g_strdup(task->name);
    outline->title = g_strdup(task->title);
    outline->outside =
        course_folders()->len > 1 && !strcmp(task->course, course_folders()->pdata[0]);
    g_ptr_array_extend_and_steal(outline->wanted, assignment_file_names(task));
    /* A Makefile may need any file. */
    if (task->target)
        strings_add(outline->wanted, "*");
    EACH (rubric_check, check, task->checks) {
        outline_check same = {check->id, check->title, check->points, check->kind == &manual_check,
                              check->files};
        g_ptr_array_add(outline->checks, record_copy(&outline_check_shape, &same));
    }
    note_course_files(outline, task);
    note_starter(outline, task);
    return outline;
}

const outline_check *edition_manual_check(const edition *outline, const char *id)
{
    EACH (outline_check, check, outline->checks)
        if (check->manual && g_ascii_strcasecmp(check->id, id) == 0)
            return check;
    return NULL;
}

double edition_points(const edition *outline, bool manual_too)
{
    double points = 0;
    EACH (outline_check, check, outline->checks)
        points += check->manual && !manual_too ? 0 : check->points;
    return points;
}
