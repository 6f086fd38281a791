/* The report for an editor, which marks each line that is named in the way that gcc names one. */
#include "report/report.h"

#include "base/files.h"

static void append_mark(GString *out, const char *folder, const char *file, int line,
                        const char *severity, const char *words)
{
    g_autofree char *path = files_join(folder, file);
    g_autofree char *safe = text_safe(path);
    g_auto(GStrv) lines = text_lines(words);
    g_autoptr(GString) one_line = g_string_new(NULL);
    for (char **each = lines; *each; each++)
        if (!text_matches("^[ ^]*$", *each))
            g_string_append_printf(one_line, " %s", g_strstrip(*each));
    g_autofree char *brief = text_brief(one_line->str, 300);
    g_string_append_printf(out, "%s:%d: %s:%s\n", safe, MAX(line, 1), severity, brief);
}

char *report_editor(const result *graded, const char *folder)
{
    g_autofree char *text = report_text(graded, report_wants_colour());
    g_autoptr(GString) marks = g_string_new(NULL);
    EACH (check_result, check, graded->checks) {
        const char *file = check->file ? check->file : graded->file;
        if (check->status == STATUS_FAIL && file)
            append_mark(marks, folder, file, check->line, "error", check->message);
        EACH (suspect_line, suspect, check->suspects)
            append_mark(marks, folder, suspect->file, suspect->line, "warning",
                        "This may be the line to change.");
    }
    return g_strconcat(text, marks->len ? "\nMarked in the editor:\n" : "", marks->str, NULL);
}
