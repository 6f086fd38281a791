/* class.html: the instructor's overview. */
#include "report/classroom.h"

#include "model/course.h"
#include "model/files.h"
#include "report/markup.h"

#include <string.h>

enum { BANDS = 11, MOST_FAILURES = 6 };

typedef struct {
    const json_t *example;
    GPtrArray *students;
} common_failure;

static void add_student_link(GString *out, const json_t *person)
{
    g_autofree char *file = classroom_feedback_name(person);
    g_autofree char *link = g_uri_escape_string(file, NULL, FALSE);
    const char *name = get_text(person, "name");
    markup_add(out, "<a href=\"feedback/%s\"><bdi>%s</bdi></a> <bdi class=\"muted\">%s</bdi>", link,
               get_text(person, "id"), name ? name : "");
}

static void add_need(GString *out, const json_t *person, const json_t *result, const json_t *check)
{
    const char *message = get_text(check, "message");
    g_string_append(out, "<li>");
    add_student_link(out, person);
    markup_add(out, " %s, %s: %s</li>\n", get_text(result, "assignment"),
               get_text(check, "cause") ? get_text(check, "cause") : get_text(check, "id"),
               message ? message : "");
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

static void add_lines(GString *out, const char *heading, const json_t *everyone, const char *key)
{
    g_autoptr(GString) items = g_string_new(NULL);
    EACH_IN (line, everyone, key)
        markup_add(items, "<li>%s</li>\n", json_string_value(line));
    add_section(out, heading, items, true);
}

static void add_needs(GString *out, const json_t *everyone)
{
    g_autoptr(GString) files = g_string_new(NULL);
    g_autoptr(GString) near = g_string_new(NULL);
    g_autoptr(GString) manual = g_string_new(NULL);
    EACH_IN (person, everyone, "students")
        EACH_IN (result, person, "results")
            EACH_IN (check, result, "checks") {
                bool settled = json_object_get(result, "adjusted");
                if (text_is(check, "status", "manual") && !get_text(check, "reason"))
                    add_need(manual, person, result, check);
                else if (!settled && get_flag(check, "review"))
                    add_need(near, person, result, check);
                else if (!settled && get_text(check, "cause") &&
                         g_str_has_suffix(get_text(check, "cause"), "-file"))
                    add_need(files, person, result, check);
            }
    g_string_append(out, "<h2>Needs a person</h2>\n");
    size_t empty = out->len;
    add_section(out, "Ambiguous, missing or unreadable files", files, true);
    add_section(out, "History verdicts near the line", near, true);
    add_lines(out, "Not assigned", everyone, "unassigned");
    add_lines(out, "Handed in nothing", everyone, "missing");
    add_section(out, "Diagrams and other checks to mark by hand", manual, false);
    if (out->len == empty)
        g_string_append(out, "<p>Nothing.</p>\n");
    else
        g_string_append(out, "<p class=\"muted\">Settle these in your <code>--overrides</code> "
                             "file, with rows such as <code>ann,12.1,file,final/rps.c,her last "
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

static void count_failure(GArray *failures, const json_t *person, const json_t *check)
{
    for (guint i = 0; i <= failures->len; i++) {
        if (i == failures->len)
            g_array_append_vals(failures, &(common_failure){check, g_ptr_array_new()}, 1);
        common_failure *known = &g_array_index(failures, common_failure, i);
        if (text_is(known->example, "id", get_text(check, "id")) &&
            text_is(known->example, "cause", get_text(check, "cause"))) {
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
        const json_t *check = each->example;
        if (i < MOST_FAILURES) {
            markup_add(out, "<details><summary>%u student%s: %s, in “%s”</summary><pre>%s</pre><p>",
                       each->students->len, plural(each->students->len), get_text(check, "cause"),
                       get_text(check, "title"),
                       get_text(check, get_text(check, "detail") ? "detail" : "message"));
            EACH (json_t, person, each->students)
                add_student_link(out, person);
            g_string_append(out, "</p></details>\n");
        }
        g_ptr_array_unref(each->students);
    }
}

static void add_assignment(GString *out, const json_t *everyone, const char *id)
{
    int bands[BANDS] = {0};
    int count = 0;
    const char *title = NULL;
    g_autoptr(GArray) failures = g_array_new(FALSE, FALSE, sizeof(common_failure));
    EACH_IN (person, everyone, "students") {
        const json_t *result = classroom_result(person, id);
        if (!result)
            continue;
        count++;
        title = get_text(result, "title");
        bands[MIN((int)(10 * get_number(result, "score") / get_number(result, "max_score")), 10)]++;
        EACH_IN (check, result, "checks")
            if (text_is(check, "status", "fail"))
                count_failure(failures, person, check);
    }
    if (count == 0)
        return;
    markup_add(out, "<h2>%s %s</h2><p class=\"muted\">%d handed in</p>\n", id, title, count);
    add_distribution(out, bands, count);
    add_failures(out, failures);
}

static void add_students(GString *out, const json_t *everyone)
{
    g_string_append(out,
                    "<h2>Students</h2><div style=\"overflow-x:auto\"><table><tr><th>Student</th>");
    EACH_IN (id, everyone, "assignments")
        markup_add(out, "<th>%s</th>", json_string_value(id));
    g_string_append(out, "<th>Kept out of the tournament</th></tr>\n");
    EACH_IN (person, everyone, "students") {
        g_string_append(out, "<tr><td>");
        add_student_link(out, person);
        EACH_IN (id, everyone, "assignments") {
            const json_t *result = classroom_result(person, json_string_value(id));
            g_string_append(out, "</td><td>");
            if (result)
                markup_add(out, "%g%s%s", get_number(result, "score"),
                           get_flag(result, "late") ? " late" : "",
                           json_object_get(result, "adjusted") ? " adjusted" : "");
        }
        const char *why = get_text(json_object_get(person, "excluded"), "cause");
        markup_add(out, "</td><td>%s</td></tr>\n", why ? why : "");
    }
    g_string_append(out, "</table></div>\n");
}

char *classroom_page(const json_t *everyone)
{
    g_autofree char *style_path = kit_path("grader/report/pages/page.css");
    g_autoptr(GString) style = files_read(style_path);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out,
                           "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width\">\n"
                           "<title>Class overview</title><style>\n%s</style></head><body><main>\n"
                           "<h1>Class overview</h1><p class=\"muted\">For the instructor only: it "
                           "shows grades and hidden cases.</p>\n",
                           style->str);
    add_needs(out, everyone);
    EACH_IN (id, everyone, "assignments")
        add_assignment(out, everyone, json_string_value(id));
    add_students(out, everyone);
    g_string_append(out, "</main></body></html>\n");
    return g_string_free(out, FALSE);
}
