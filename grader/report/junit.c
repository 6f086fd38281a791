/* JUnit XML, which most CI systems read. */
#include "report/report.h"

#include "report/markup.h"

char *report_junit(const json_t *result)
{
    g_autoptr(GString) cases = g_string_new(NULL);
    int failures = 0;
    int skipped = 0;
    EACH_IN (check, result, "checks") {
        g_autofree char *details = report_check_details(check);
        markup_add(cases, "    <testcase classname=\"%s\" name=\"%s\"",
                   get_text(result, "assignment"), get_text(check, "title"));
        if (get_number(check, "line") > 0)
            markup_add(cases, " file=\"%s\" line=\"%g\"", get_text(check, "file"),
                       get_number(check, "line"));
        g_string_append_c(cases, '>');
        if (text_is(check, "status", "fail")) {
            failures++;
            markup_add(cases, "<failure type=\"%s\" message=\"%s\">%s</failure>",
                       get_text(check, "cause"), get_text(check, "cause"), details);
        } else if (!text_is(check, "status", "pass")) {
            skipped++;
            markup_add(cases, "<skipped message=\"%s\"/>", details);
        }
        g_string_append(cases, "</testcase>\n");
    }
    GString *out = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    markup_add(
        out,
        "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%d\" errors=\"0\" skipped=\"%d\">\n",
        get_text(result, "assignment"), json_array_size(json_object_get(result, "checks")),
        failures, skipped);
    g_string_append_printf(out, "%s  </testsuite>\n</testsuites>\n", cases->str);
    return g_string_free(out, FALSE);
}
