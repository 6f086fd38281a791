/* JUnit XML, which most CI systems read. */
#include "report/report.h"

#include "report/escape_markup.h"

char *report_junit(const result *graded)
{
    g_autoptr(GString) cases = g_string_new(NULL);
    int failures = 0;
    int skipped = 0;
    EACH (check_result, check, graded->checks) {
        g_autofree char *details = report_check_details(check);
        markup_add(cases, "    <testcase classname=\"%s\" name=\"%s\"", graded->assignment,
                   check->title);
        if (check->line > 0)
            markup_add(cases, " file=\"%s\" line=\"%d\"", check->file, check->line);
        g_string_append_c(cases, '>');
        if (check->status == STATUS_FAIL) {
            failures++;
            markup_add(cases, "<failure type=\"%s\" message=\"%s\">%s</failure>", check->cause,
                       check->cause, details);
        } else if (check->status != STATUS_PASS) {
            skipped++;
            markup_add(cases, "<skipped message=\"%s\"/>", details);
        }
        g_string_append(cases, "</testcase>\n");
    }
    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    markup_add(
        out, "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%d\" errors=\"0\" skipped=\"%d\">\n",
        graded->assignment, graded->checks->len, failures, skipped);
    g_string_append_printf(out, "%s  </testsuite>\n</testsuites>\n", cases->str);
    return g_string_free(out, FALSE);
}
