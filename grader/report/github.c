/* GitHub Actions: annotations in the log, and a job summary. */
#include "report/report.h"

#include "base/files.h"
#include "report/escape_markup.h"

#include <string.h>

static void append_escaped(GString *out, const char *text, const char *special)
{
    for (; *text; text++)
        g_string_append_printf(out, strchr(special, *text) ? "%%%02X" : "%c", *text);
}

static void append_annotation(GString *out, const check_result *check, const char *folder)
{
    g_string_append(out, "::error title=");
    append_escaped(out, check->title, "%\r\n:,");
    if (check->file) {
        g_autofree char *path = files_join(folder, check->file);
        g_string_append(out, ",file=");
        append_escaped(out, path + (g_str_has_prefix(path, "./") ? 2 : 0), "%\r\n:,");
        g_string_append_printf(out, ",line=%d", MAX(1, check->line));
    }
    g_string_append(out, "::");
    append_escaped(out, check->message, "%\r\n");
    g_string_append_c(out, '\n');
}

char *report_github(const result *graded, const char *folder)
{
    /* The runner obeys commands anywhere in the log, and the report quotes a student's output. */
    g_autofree char *token = g_uuid_string_random();
    g_autofree char *text = report_text(graded, false);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "::stop-commands::%s\n%s::%s::\n", token, text, token);
    EACH (check_result, check, graded->checks)
        if (check->status == STATUS_FAIL)
            append_annotation(out, check, folder);
    return g_string_free(out, FALSE);
}

char *report_github_summary(const result *graded)
{
    g_autofree char *text = report_text(graded, false);
    GString *out = g_string_new(NULL);
    markup_add(out, "## %s %s: %g/%g\n\n<pre>\n%s</pre>\n\n", graded->assignment, graded->title,
               graded->score, graded->max_score, text);
    return g_string_free(out, FALSE);
}
