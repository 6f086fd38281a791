/* The report that a student reads. */
#include "report/report.h"

#include "base/text.h"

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

static void append_calls(GString *out, GPtrArray *calls)
{
    g_string_append(out, calls->len > 1 ? "\nIt got there by these calls, the latest first:" : "");
    for (guint i = 1; i < calls->len; i++) {
        const call_line *called = calls->pdata[i - 1];
        const call_line *caller = calls->pdata[i];
        const call_line *next = i + 1 < calls->len ? calls->pdata[i + 1] : NULL;
        bool is_again = strcmp(called->function, caller->function) == 0;
        if (is_again && next && next->line == caller->line &&
            !strcmp(next->function, caller->function))
            continue;
        g_string_append_printf(out, "\n  %s called %s on line %d", caller->function,
                               is_again ? "itself" : called->function, caller->line);
    }
}

char *report_check_details(const check_result *check)
{
    GString *out = g_string_new(check->message);
    if (check->line > 0)
        g_string_append_printf(out, "\nLook at %s, line %d:", check->file, check->line);
    if (check->code)
        g_string_append_printf(out, "\n  %s", check->code);
    g_string_append(out, check->values->len ? "\nWhen it came to that line:" : "");
    EACH (named_value, value, check->values)
        g_string_append_printf(out, "\n  %s was %s", value->name, value->value);
    append_calls(out, check->calls);
    EACH (suspect_line, suspect, check->suspects) {
        bool is_first = suspect == check->suspects->pdata[0];
        bool is_quoted = suspect->line == check->line && g_strcmp0(suspect->file, check->file) == 0;
        g_string_append_printf(out, "\n%s %s, line %d. %s",
                               is_first ? "The line to change may be" : "Or it may be",
                               suspect->file, suspect->line, suspect->why);
        if (suspect->code && !is_quoted)
            g_string_append_printf(out, "\n  %s", suspect->code);
    }
    if (check->trace)
        g_string_append_printf(out, "\nTo trace this case step by step:\n  %s", check->trace);
    if (check->cases_failed > 0)
        g_string_append_printf(out, "\nThis check fails in %d of %d cases.", check->cases_failed,
                               check->cases);
    if (check->sum)
        g_string_append_printf(out, "\nPoints for %s.", check->sum);
    if (check->reason)
        g_string_append_printf(out, "\nYour instructor says: %s", check->reason);
    g_auto(GStrv) raw = text_lines(check->raw ? check->raw : "");
    for (char **line = raw; *line; line++)
        g_string_append_printf(out, "\n  %s", *line);
    return g_string_free(out, FALSE);
}

/* A check that is out of 0 here is the instructor's to judge, whatever the student mends. */
static bool waits_for_a_mend(const check_result *check)
{
    return check->status == STATUS_SKIP && check->max_score > 0;
}

static void append_check(GString *out, const check_result *check, bool colour, bool any_failed,
                         int width)
{
    static const struct {
        const char *label, *colour;
    } styles[] = {[STATUS_PASS] = {"ok", "32"},
                  [STATUS_FAIL] = {"FAIL", "1;31"},
                  [STATUS_SKIP] = {"--", "33"},
                  [STATUS_MANUAL] = {"hand", "36"}};
    g_autofree char *earned =
        check_awaits_mark(check) ? g_strdup("?") : g_strdup_printf("%g", check->score);
    if (colour)
        g_string_append_printf(out, "\033[%sm", styles[check->status].colour);
    g_string_append_printf(out, "%-4s%s %*s/%-3g %s", styles[check->status].label,
                           colour ? "\033[0m" : "", width, earned, check->max_score, check->title);
    if (check->cause)
        g_string_append_printf(out, " [%s]", check->cause);
    g_string_append_c(out, '\n');
    /* When a check has failed, one line below the list explains all the skipped checks. */
    g_autofree char *details = report_check_details(check);
    g_autofree char *count =
        g_strdup_printf("Your program was stopped before this in %d of %d cases.%s%s%s",
                        check->cases_failed, check->cases, check->sum ? "\nPoints for " : "",
                        check->sum ? check->sum : "", check->sum ? "." : "");
    if (*details && !(any_failed && waits_for_a_mend(check)))
        report_append_block(out, details);
    else if (check->cases_failed > 0)
        report_append_block(out, count);
}

char *report_text(const result *graded, bool colour)
{
    GString *out = g_string_new(NULL);
    const char *bold = colour ? "\033[1m" : "";
    const char *plain = colour ? "\033[0m" : "";
    const char *file = graded->file;
    g_string_append_printf(out, "%s%s %s%s%s%s\n\n", bold, graded->assignment, graded->title, plain,
                           file ? ": " : "", file ? file : "");
    bool any_failed = result_first_failure(graded);
    bool any_skipped = false;
    int width = 3;
    EACH (check_result, check, graded->checks)
        width = MAX(width, g_snprintf(NULL, 0, "%g", check->score));
    EACH (check_result, check, graded->checks) {
        append_check(out, check, colour, any_failed, width);
        any_skipped |= waits_for_a_mend(check);
    }
    if (any_failed && any_skipped &&
        !check_failed_by(result_first_failure(graded), CAUSE_MISSING_FILE))
        g_string_append(out, "\nChecks marked -- can be judged once you mend what failed.\n");
    if (graded->notes->len > 0)
        g_string_append(out, any_failed ? "\nNotes, which cost nothing but may help:\n"
                                        : "\nNotes, which cost nothing:\n");
    EACH (char, note, graded->notes)
        report_append_block(out, note);
    EACH (suspect_line, comment, graded->comments) {
        g_string_append_printf(out, "\nOn %s, line %d, your instructor says:\n", comment->file,
                               comment->line);
        report_append_block(out, comment->why);
    }
    g_string_append_c(out, '\n');
    EACH (char, remark, graded->remarks)
        g_string_append_printf(out, "%s\n", remark);
    if (graded->excused)
        return g_string_free(out, FALSE);
    g_string_append_printf(out, "%sScore: %g/%g%s\n", bold, graded->score, graded->max_score,
                           plain);
    return g_string_free(out, FALSE);
}
