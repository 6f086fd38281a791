#include "report/class/marker_shares.h"

#include "book/grades/grades.h"
#include "book/people/people_by_key.h"
#include "report/standalone_page.h"

#include <string.h>

typedef struct {
    const class_results *room;
    bool is_anonymous;
    json_t *whole;    /* the class page's data, of which each share gets a part */
    json_t *by_share; /* from a share's name to its data */
} division;

/* Whether the grade has a check still to mark. A group is marked once, under its first member. */
static bool awaits_mark(const grade *standing)
{
    if (!standing->counts || (standing->group && standing->group->pdata[0] != standing))
        return false;
    EACH (check_result, check, standing->final->checks)
        if (grade_awaits_mark(standing, check))
            return true;
    return false;
}

static json_t *only(const json_t *object, const char *const *keys)
{
    json_t *part = json_object();
    for (; *keys; keys++)
        if (json_object_get(object, *keys))
            json_object_set(part, *keys, json_object_get(object, *keys));
    return part;
}

static void add_file(const division *all, json_t *share, const submitted_file *file)
{
    json_t *source = json_object_get(json_object_get(all->whole, "sources"), file->hash);
    g_autoptr(GBytes) bytes = source ? NULL : book_read_file(all->room->state->book, file->hash);
    g_autofree char *encoded =
        bytes ? g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    json_object_set_new(json_object_get(share, source ? "sources" : "embedded"), file->hash,
                        source ? json_incref(source) : json_string(encoded));
}

/* The part of a grade that a marker may see. Decisions about the student, such as an extension and
 * its reason, are left out. */
static json_t *grade_for_marker(const division *all, json_t *share, const grade *standing,
                                const json_t *whole)
{
    json_t *part = only(whole, (const char *[]){"work", "attached", "files", NULL});
    json_object_update_new(part, json_pack("{s[] s[] s[]}", "attempts", "decisions", "members"));
    json_t *shown =
        only(json_object_get(whole, "result"), (const char *[]){"checks", "notes", NULL});
    const result *verdict = standing->counts->verdict;
    json_object_update_new(
        shown, json_pack("{sf sf}", "score", verdict->score, "max_score", verdict->max_score));
    json_object_set_new(part, "result", shown);
    json_t *decisions = json_object_get(whole, "decisions");
    for (guint i = 0; i < standing->decisions->len; i++) {
        decision_kind kind = ((decision *)standing->decisions->pdata[i])->kind;
        if (kind == DECIDE_MARK || kind == DECIDE_COMMENT)
            json_array_append(json_object_get(part, "decisions"), json_array_get(decisions, i));
    }
    g_autoptr(GPtrArray) files = class_results_files_that_count(standing);
    EACH (submitted_file, file, files)
        add_file(all, share, file);
    return part;
}

static json_t *share_named(const division *all, const char *name)
{
    if (!json_object_get(all->by_share, name)) {
        json_t *share = only(all->whole, (const char *[]){"when", "assignments", "contest", NULL});
        json_object_update_new(share,
                               json_pack("{ss s[] s[] s[] s{} s{}}", "share", name, "students",
                                         "attention", "similar", "sources", "embedded"));
        json_object_set_new(all->by_share, name, share);
    }
    return json_object_get(all->by_share, name);
}

static void add_student(const division *all, const char *name, const student *person,
                        const json_t *whole)
{
    json_t *share = share_named(all, name);
    json_t *grades = json_object();
    EACH (homework, due, all->room->columns)
        json_object_set_new(
            grades, due->id,
            awaits_mark(term_grade(person, due))
                ? grade_for_marker(all, share, term_grade(person, due),
                                   json_object_get(json_object_get(whole, "grades"), due->id))
                : json_pack("{s[] s[] s[] s[]}", "files", "attempts", "decisions", "members"));
    g_autofree char *id =
        all->is_anonymous ? people_alias(all->room->state, person->id) : g_strdup(person->id);
    json_t *students = json_object_get(share, "students");
    /* Anonymous students are sorted by alias, since the order of their real ids would give them
     * away. */
    size_t place = all->is_anonymous ? 0 : json_array_size(students);
    while (place < json_array_size(students) &&
           strcmp(json_string_value(json_object_get(json_array_get(students, place), "id")), id) <
               0)
        place++;
    /* An anonymous page hides the names of files, which may hold the student's name. */
    json_t *ungraded = person->ungraded->len == 0 ? json_array()
                       : all->is_anonymous        ? json_pack("[s]", "a file under another name")
                                                  : json_of_texts(person->ungraded);
    json_array_insert_new(students, place,
                          json_pack("{ss ss* so so s[] s[] s[]}", "id", id, "name",
                                    all->is_anonymous ? NULL : person->name, "grades", grades,
                                    "ungraded", ungraded, "ids", "files", "decisions"));
}

static char *section_of(const student *person)
{
    const char *section = "none";
    EACH (enrolment, row, person->enrolments)
        section = row->section ? row->section : section;
    return g_strconcat("section-", section, NULL);
}

GPtrArray *shares_make(const class_results *room, guint count, bool is_anonymous)
{
    g_autoptr(json_t) no_pairs = json_array();
    g_autoptr(json_t) whole = class_results_page_data(room, no_pairs);
    g_autoptr(json_t) by_share = json_object();
    division all = {room, is_anonymous, whole, by_share};
    for (guint i = 0, dealt = 0; i < room->students->len; i++) {
        const student *person = room->students->pdata[i];
        bool has_any = false;
        EACH (homework, due, room->columns)
            has_any |= awaits_mark(term_grade(person, due));
        if (!has_any)
            continue;
        g_autofree char *name =
            count ? g_strdup_printf("share-%u", dealt++ % count + 1) : section_of(person);
        add_student(&all, name, person, json_array_get(json_object_get(whole, "students"), i));
    }
    GPtrArray *pages = strings_new();
    for (void *at = json_object_iter(by_share); at; at = json_object_iter_next(by_share, at)) {
        strings_add(pages, "%s", json_object_iter_key(at));
        g_ptr_array_add(pages, page_with_data(CLASS_PAGE_FRAME, json_object_iter_value(at)));
    }
    return pages;
}
