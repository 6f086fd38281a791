#include "report/classroom.h"

#include "model/text.h"
#include "report/csv.h"
#include "report/report.h"

#include <string.h>

enum { MOST_LISTED = 40 };

const json_t *classroom_result(const json_t *person, const char *assignment_id)
{
    EACH_IN (result, person, "results")
        if (text_is(result, "assignment", assignment_id))
            return result;
    return NULL;
}

char *classroom_grades_csv(const json_t *everyone)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    GPtrArray *header = strings_new();
    g_ptr_array_add(rows, header);
    strings_add(header, "id");
    EACH_IN (id, everyone, "assignments")
        strings_add(header, "%s", json_string_value(id));
    EACH_IN (person, everyone, "students") {
        GPtrArray *row = strings_new();
        g_ptr_array_add(rows, row);
        strings_add(row, "%s", get_text(person, "id"));
        EACH_IN (id, everyone, "assignments") {
            const json_t *result = classroom_result(person, json_string_value(id));
            g_ptr_array_add(row, result ? g_strdup_printf("%g", get_number(result, "score"))
                                        : g_strdup(""));
        }
    }
    return csv_from_rows(rows);
}

static void summarise_assignment(GString *out, const json_t *everyone, const char *id)
{
    int count = 0;
    int full = 0;
    int unmarked = 0;
    double total = 0;
    EACH_IN (person, everyone, "students") {
        const json_t *result = classroom_result(person, id);
        count += result != NULL;
        full += result && get_number(result, "score") >= get_number(result, "max_score");
        total += get_number(result, "score");
        EACH_IN (check, result, "checks")
            unmarked += text_is(check, "status", "manual") && !get_text(check, "reason");
    }
    if (count == 0)
        return;
    g_string_append_printf(out, "  %-6s %4d handed in, %4d with full marks, mean %.1f", id, count,
                           full, total / count);
    if (unmarked > 0)
        g_string_append_printf(out, ", %d to mark by hand", unmarked);
    g_string_append_c(out, '\n');
}

static void append_list(GString *out, const char *heading, GPtrArray *lines)
{
    if (lines->len > 0)
        g_string_append_printf(out, "\n%s:\n", heading);
    for (guint i = 0; i < MIN(lines->len, MOST_LISTED); i++)
        g_string_append_printf(out, "  - %s\n", (char *)lines->pdata[i]);
    if (lines->len > MOST_LISTED)
        g_string_append_printf(out, "  and %u more, in class.html\n", lines->len - MOST_LISTED);
}

static void append_member(GString *out, const char *heading, const json_t *everyone,
                          const char *key)
{
    g_autoptr(GPtrArray) lines = strings_new();
    EACH_IN (line, everyone, key)
        strings_add(lines, "%s", json_string_value(line));
    append_list(out, heading, lines);
}

char *classroom_summary(const json_t *everyone)
{
    GString *out = g_string_new(NULL);
    EACH_IN (id, everyone, "assignments")
        summarise_assignment(out, everyone, json_string_value(id));
    append_member(out, "Not assigned", everyone, "unassigned");
    append_member(out, "Handed in nothing", everyone, "missing");
    g_autoptr(GPtrArray) lines = strings_new();
    EACH_IN (person, everyone, "students") {
        const json_t *excluded = json_object_get(person, "excluded");
        const char *message = get_text(excluded, "message");
        const char *opponent = get_text(excluded, "opponent");
        if (message)
            strings_add(lines, "%s [%s]: %.*s%s%s", get_text(person, "id"),
                        get_text(excluded, "cause"), (int)strcspn(message, "\n"), message,
                        opponent ? " Opponent: " : "", opponent ? opponent : "");
    }
    append_list(out, "Not in the tournament", lines);
    return g_string_free(out, FALSE);
}

char *classroom_feedback(const json_t *person, bool reveal)
{
    const char *name = get_text(person, "name");
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "Feedback for %s%s%s\n", get_text(person, "id"), name ? ", " : "",
                           name ? name : "");
    EACH_IN (result, person, "results") {
        g_autoptr(json_t) shown = result_for_student(result, reveal, false);
        g_autofree char *text = report_text(shown, false);
        g_string_append_printf(out, "\n%.72s\n%s",
                               "========================================"
                               "========================================",
                               text);
        if (get_text(result, "sha256"))
            g_string_append_printf(out, "SHA-256 of %s: %s\n", get_text(result, "file"),
                                   get_text(result, "sha256"));
        g_string_append_printf(out, "Graded by rpskit %s with %s.\n", get_text(result, "version"),
                               get_text(result, "compiler"));
    }
    if (json_array_size(json_object_get(person, "results")) == 0)
        g_string_append(out, "\nNothing of yours was graded.\n");
    if (json_object_get(person, "ungraded"))
        g_string_append(out, "\nThese files were not graded:\n");
    EACH_IN (line, person, "ungraded")
        report_append_block(out, json_string_value(line));
    const char *exclusion = get_text(json_object_get(person, "excluded"), "message");
    if (exclusion) {
        g_string_append(out, "\nYour strategy is not in the tournament:\n");
        report_append_block(out, exclusion);
    }
    return g_string_free(out, FALSE);
}

char *classroom_feedback_name(const json_t *person)
{
    const char *id = get_text(person, "id");
    if (strlen(id) <= 200 && !text_matches("^[.-]|[/\\\\:*?\"<>|]", id))
        return g_strconcat(id, ".txt", NULL);
    /* The hash keeps two such ids from sharing a file. */
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    g_autofree char *start =
        g_strcanon(g_strndup(id, 60), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return g_strdup_printf("%s-%.12s.txt", start, hash);
}
