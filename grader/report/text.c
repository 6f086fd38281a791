/* The report that a student reads. */
#include "report/report.h"

#include "model/text.h"

#include <string.h>
#include <unistd.h>

enum { PROSE_WIDTH = 74 };

/* The bar also keeps a line that a student printed from passing for a command in a CI log. */
#define MARGIN "    │"

bool report_wants_colour(void)
{
    const char *refusal = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && g_strcmp0(g_getenv("TERM"), "dumb");
}

static const char *wrap_point(const char *line)
{
    if (*line == ' ' || g_utf8_strlen(line, -1) <= PROSE_WIDTH)
        return NULL;
    const char *limit = g_utf8_offset_to_pointer(line, PROSE_WIDTH);
    const char *space = memrchr(line, ' ', (size_t)(limit - line) + 1);
    return space ? space : strchr(limit, ' ');
}

void report_append_block(GString *out, const char *text)
{
    g_auto(GStrv) lines = text_lines(text);
    for (char **each = lines; *each; each++) {
        const char *line = *each;
        for (const char *cut; (cut = wrap_point(line)); line = cut + 1)
            g_string_append_printf(out, MARGIN " %.*s\n", (int)(cut - line), line);
        if (line[strspn(line, " ")])
            g_string_append_printf(out, MARGIN " %s\n", line);
        else if (each[1])
            g_string_append(out, MARGIN "\n");
    }
}

char *report_check_details(const json_t *check)
{
    GString *out = g_string_new(get_text(check, "message"));
    if (get_number(check, "line") > 0)
        g_string_append_printf(out, "\nLook at %s, line %g:", get_text(check, "file"),
                               get_number(check, "line"));
    if (get_text(check, "code"))
        g_string_append_printf(out, "\n  %s", get_text(check, "code"));
    if (get_number(check, "cases_failed") > 0)
        g_string_append_printf(out, "\nThis check fails in %g of %g cases.",
                               get_number(check, "cases_failed"), get_number(check, "cases"));
    if (get_text(check, "reason"))
        g_string_append_printf(out, "\nYour instructor says: %s", get_text(check, "reason"));
    g_auto(GStrv) raw = text_lines(get_text(check, "raw") ? get_text(check, "raw") : "");
    for (char **line = raw; *line; line++)
        g_string_append_printf(out, "\n  %s", *line);
    return g_string_free(out, FALSE);
}

static void append_check(GString *out, const json_t *check, bool colour, bool any_failed)
{
    static const struct {
        const char *status, *label, *colour;
    } styles[] = {{"pass", "ok", "32"},
                  {"fail", "FAIL", "1;31"},
                  {"skip", "--", "33"},
                  {"manual", "hand", "36"}};
    size_t style = 0;
    while (style + 1 < G_N_ELEMENTS(styles) && !text_is(check, "status", styles[style].status))
        style++;
    bool unmarked = text_is(check, "status", "manual") && !get_text(check, "reason");
    g_autofree char *earned =
        unmarked ? g_strdup("?") : g_strdup_printf("%g", get_number(check, "score"));
    if (colour)
        g_string_append_printf(out, "\033[%sm", styles[style].colour);
    g_string_append_printf(out, "%-4s%s %3s/%-3g %s", styles[style].label, colour ? "\033[0m" : "",
                           earned, get_number(check, "max_score"), get_text(check, "title"));
    if (get_text(check, "cause"))
        g_string_append_printf(out, " [%s]", get_text(check, "cause"));
    g_string_append_c(out, '\n');
    /* Skipped checks all say the same, so that is said once, below them. */
    g_autofree char *details = report_check_details(check);
    if (*details && !(any_failed && text_is(check, "status", "skip")))
        report_append_block(out, details);
}

static void append_decisions(GString *out, const json_t *result)
{
    const json_t *adjusted = json_object_get(result, "adjusted");
    const json_t *admission = json_object_get(result, "admission");
    if (get_flag(result, "late"))
        g_string_append(out, "This work was handed in late.\n");
    if (get_text(result, "file_reason"))
        g_string_append_printf(out, "Your instructor chose this file: %s\n",
                               get_text(result, "file_reason"));
    if (admission && get_flag(admission, "admit"))
        g_string_append_printf(out, "Your instructor admitted it to the tournament: %s\n",
                               get_text(admission, "reason"));
    if (adjusted)
        g_string_append_printf(out, "Your instructor changed the score from %g: %s\n",
                               get_number(adjusted, "from"), get_text(adjusted, "reason"));
}

char *report_text(const json_t *result, bool colour)
{
    GString *out = g_string_new(NULL);
    const char *bold = colour ? "\033[1m" : "";
    const char *plain = colour ? "\033[0m" : "";
    const char *file = get_text(result, "file");
    g_string_append_printf(out, "%s%s %s%s%s%s\n\n", bold, get_text(result, "assignment"),
                           get_text(result, "title"), plain, file ? ": " : "", file ? file : "");
    bool any_failed = result_first_failure(result);
    bool any_skipped = false;
    EACH_IN (check, result, "checks") {
        append_check(out, check, colour, any_failed);
        any_skipped |= text_is(check, "status", "skip");
    }
    if (any_failed && any_skipped)
        g_string_append(out, "\nChecks marked -- can be judged once you mend what failed.\n");
    if (json_array_size(json_object_get(result, "notes")) > 0)
        g_string_append(out, any_failed ? "\nNotes, which may explain what failed:\n"
                                        : "\nNotes, which cost nothing:\n");
    EACH_IN (note, result, "notes")
        report_append_block(out, json_string_value(note));
    g_string_append_c(out, '\n');
    append_decisions(out, result);
    g_string_append_printf(out, "%sScore: %g/%g%s\n", bold, get_number(result, "score"),
                           get_number(result, "max_score"), plain);
    return g_string_free(out, FALSE);
}
