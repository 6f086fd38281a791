/* The report that goes back to one student. */
#include "report/class/class_results.h"

#include "book/grades/grades.h"
#include "report/report.h"

#include <string.h>

static void append_result(GString *out, const grade *standing)
{
    const result *final = standing->final;
    g_autoptr(result) shown = result_for_student(final, grade_is_revealed(standing), false);
    /* There is nothing to report of work that was neither asked for nor handed in. */
    while (final->excused && !standing->counts && shown->checks->len > 0)
        record_free(&check_shape, g_ptr_array_remove_index(shown->checks, 0));
    g_autofree char *text = report_text(shown, false);
    g_autofree char *rule = g_strnfill(72, '=');
    g_string_append_printf(out, "\n%s\n%s", rule, text);
    if (final->sha256)
        g_string_append_printf(out, "SHA-256 of %s: %s\n", final->file, final->sha256);
    if (final->version)
        g_string_append_printf(out, "Graded by rpskit %s with %s.\n", final->version,
                               final->compiler);
}

char *class_results_feedback(const term *state, const student *person)
{
    GString *out = g_string_new(NULL);
    const char *name = term_name_beside_id(person);
    g_string_append_printf(out, "Feedback for %s%s%s\n", person->id, name ? ", " : "",
                           name ? name : "");
    size_t empty = out->len;
    EACH (grade, standing, person->grades)
        if (standing->final)
            append_result(out, standing);
    if (out->len == empty)
        g_string_append(out, "\nNothing of yours was graded.\n");
    if (person->ungraded->len > 0)
        g_string_append(out, "\nThese files were not graded:\n");
    EACH (char, line, person->ungraded)
        report_append_block(out, line);
    if (person->placing)
        g_string_append_printf(out, "\n%s\n", person->placing);
    if (person->excluded) {
        g_string_append_printf(out, "\nYour %s is not in the %s:\n", state->contest->entry,
                               state->contest->name);
        report_append_block(out, person->excluded->message);
    }
    return g_string_free(out, FALSE);
}

char *class_results_safe_name(const char *id, const char *ending)
{
    if (strlen(id) <= 200 && !text_matches("^[.-]|[/\\\\:*?\"<>|]", id))
        return g_strconcat(id, ending, NULL);
    /* The hash keeps two ids that are cleaned to the same text from sharing a file. */
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    g_autofree char *start =
        g_strcanon(g_strndup(id, 60), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return g_strdup_printf("%s-%.12s%s", start, hash, ending);
}
