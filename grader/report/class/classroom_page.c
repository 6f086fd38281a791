/* class.html: the instructor's overview. */
#include "report/class/classroom.h"

#include "base/embedded.h"
#include "book/grades.h"
#include "book/people.h"
#include "report/markup.h"

#include <string.h>

enum { BANDS = 11, MOST_FAILURES = 6 };

typedef struct {
    const check_result *example;
    GPtrArray *students;
} common_failure;

static void add_student_link(GString *out, const student *person)
{
    g_autofree char *file = classroom_safe_name(person->id, ".txt");
    g_autofree char *link = g_uri_escape_string(file, NULL, FALSE);
    markup_add(out, "<a href=\"feedback/%s\"><bdi>%s</bdi></a> <bdi class=\"muted\">%s</bdi>", link,
               person->id, person->name ? person->name : "");
}

static void add_section(GString *out, const char *heading, const GString *items, bool open)
{
    guint count = 0;
    for (const char *item = items->str; (item = strstr(item, "<li>")); item++)
        count++;
    if (count == 0)
        return;
    markup_add(out, "<details%s><summary>%s (%u)</summary>", open ? " open" : "", heading, count);
    g_string_append_printf(out, "<ul>\n%s</ul></details>\n", items->str);
}

static void add_needs(GString *out, const classroom *room)
{
    g_autoptr(GString) items = g_string_new(NULL);
    g_autoptr(GString) missing = g_string_new(NULL);
    g_autoptr(GString) manual = g_string_new(NULL);
    EACH (item, needed, room->state->attention) {
        g_string_append(items, "<li>");
        if (*needed->student)
            add_student_link(items, people_with_key(room->state, needed->student));
        markup_add(items, " %s: %s <code>%s</code></li>\n", needed->assignment, needed->message,
                   needed->id);
    }
    EACH (char, line, room->missing)
        markup_add(missing, "<li>%s</li>\n", line);
    EACH (student, person, room->students)
        EACH (grade, standing, person->grades)
            for (guint i = 0;
                 standing->final && !standing->final->excused && i < standing->final->checks->len;
                 i++) {
                const check_result *check = standing->final->checks->pdata[i];
                if (!check_awaits_mark(check))
                    continue;
                g_string_append(manual, "<li>");
                add_student_link(manual, person);
                markup_add(manual, " %s, %s: %s</li>\n", standing->due->id, check->id,
                           check->message);
            }
    g_string_append(out, "<h2>Needs a person</h2>\n");
    size_t empty = out->len;
    add_section(out, "To settle", items, true);
    add_section(out, "Handed in nothing", missing, true);
    add_section(out, "Diagrams and other checks to mark by hand", manual, false);
    if (out->len == empty)
        g_string_append(out, "<p>Nothing.</p>\n");
    else
        g_string_append(out, "<p class=\"muted\">Settle these in your <code>--overrides</code> "
                             "file, with rows such as <code>ann,12.1,file,final/main.c,her last "
                             "version</code> or <code>ann,14.2,diagram,3,complete</code>.</p>\n");
}

static void add_distribution(GString *out, const int *bands, int count)
{
    g_string_append(
        out, "<table><tr><th>Score</th><th>Students</th><th style=\"width:60%\"></th></tr>\n");
    for (int band = BANDS - 1; band >= 0; band--)
        markup_add(out,
                   "<tr><td>%d%%%s</td><td>%d</td><td><span class=\"bar\" "
                   "style=\"width:%d%%\"></span></td></tr>\n",
                   10 * band, band < BANDS - 1 ? " and up" : "", bands[band],
                   100 * bands[band] / count);
    g_string_append(out, "</table>\n");
}

static void count_failure(GArray *failures, const student *person, const check_result *check)
{
    for (guint i = 0; i <= failures->len; i++) {
        if (i == failures->len)
            g_array_append_vals(failures, &(common_failure){check, g_ptr_array_new()}, 1);
        common_failure *known = &g_array_index(failures, common_failure, i);
        if (strcmp(known->example->id, check->id) == 0 &&
            strcmp(known->example->cause, check->cause) == 0) {
            g_ptr_array_add(known->students, (void *)person);
            return;
        }
    }
}

static int commonest_first(const void *left, const void *right)
{
    return (int)((const common_failure *)right)->students->len -
           (int)((const common_failure *)left)->students->len;
}

static void add_failures(GString *out, GArray *failures)
{
    g_array_sort(failures, commonest_first);
    if (failures->len > 0)
        g_string_append(out, "<h3>Commonest failures</h3>\n");
    for (guint i = 0; i < failures->len; i++) {
        const common_failure *each = &g_array_index(failures, common_failure, i);
        const check_result *check = each->example;
        if (i < MOST_FAILURES) {
            markup_add(out, "<details><summary>%u student%s: %s, in “%s”</summary><pre>%s</pre><p>",
                       each->students->len, plural(each->students->len), check->cause, check->title,
                       check->detail ? check->detail : check->message);
            EACH (student, person, each->students)
                add_student_link(out, person);
            g_string_append(out, "</p></details>\n");
        }
        g_ptr_array_unref(each->students);
    }
}

static void add_assignment(GString *out, const classroom *room, const homework *due)
{
    int bands[BANDS] = {0};
    int count = 0;
    g_autoptr(GArray) failures = g_array_new(FALSE, FALSE, sizeof(common_failure));
    EACH (student, person, room->students) {
        const result *final = term_grade(person, due)->final;
        if (!final || final->excused)
            continue;
        count++;
        bands[(int)(10 * final->score / final->max_score)]++;
        EACH (check_result, check, final->checks)
            if (check->status == STATUS_FAIL)
                count_failure(failures, person, check);
    }
    if (count == 0)
        return;
    markup_add(out, "<h2>%s %s</h2><p class=\"muted\">%d handed in</p>\n", due->id,
               due->outline->title, count);
    add_distribution(out, bands, count);
    add_failures(out, failures);
}

static void add_students(GString *out, const classroom *room)
{
    g_string_append(out,
                    "<h2>Students</h2><div style=\"overflow-x:auto\"><table><tr><th>Student</th>");
    EACH (homework, due, room->columns)
        markup_add(out, "<th>%s</th>", due->id);
    markup_add(out, "<th>Kept out of the %s</th></tr>\n", room->state->contest->name);
    EACH (student, person, room->students) {
        g_string_append(out, "<tr><td>");
        add_student_link(out, person);
        EACH (homework, due, room->columns) {
            const result *final = term_grade(person, due)->final;
            g_autofree char *cell = grade_cell(term_grade(person, due));
            markup_add(out, "</td><td>%s%s%s", cell, final && final->late ? " late" : "",
                       final && (final->adjusted || final->adjustment != 0) ? " adjusted" : "");
        }
        markup_add(out, "</td><td>%s</td></tr>\n", person->excluded ? person->excluded->cause : "");
    }
    g_string_append(out, "</table></div>\n");
}

char *classroom_page(const classroom *room)
{
    GString *out = g_string_new(NULL);
    g_string_append_printf(out,
                           "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n"
                           "<title>Class overview</title><style>\n%s</style></head><body><main>\n"
                           "<h1>Class overview</h1><p class=\"muted\">For the instructor only: it "
                           "shows grades and hidden cases.</p>\n",
                           embedded_text("report/pages/page.css"));
    add_needs(out, room);
    EACH (homework, due, room->columns)
        add_assignment(out, room, due);
    add_students(out, room);
    g_string_append(out, "</main></body></html>\n");
    return g_string_free(out, FALSE);
}
