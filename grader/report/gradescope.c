/* Gradescope's results.json. Every format is "text", since it would render anything else. */
#include "report/report.h"

char *report_gradescope(const json_t *result)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    if (get_text(result, "file"))
        g_string_append_printf(summary, "Graded: %s\n", get_text(result, "file"));
    EACH_IN (note, result, "notes")
        g_string_append_printf(summary, "Note: %s\n", json_string_value(note));
    json_t *tests = json_array();
    EACH_IN (check, result, "checks") {
        g_autofree char *details = report_check_details(check);
        if (text_is(check, "status", "manual")) {
            g_string_append_printf(summary, "%s: %s\n", get_text(check, "title"), details);
            continue;
        }
        json_array_append_new(
            tests, json_pack("{ss sO sO ss ss ss ss}", "name", get_text(check, "title"), "score",
                             json_object_get(check, "score"), "max_score",
                             json_object_get(check, "max_score"), "status",
                             text_is(check, "status", "pass") ? "passed" : "failed", "output",
                             details, "output_format", "text", "visibility", "visible"));
    }
    g_autoptr(json_t) results =
        json_pack("{sO ss ss ss ss ss so}", "score", json_object_get(result, "score"), "output",
                  summary->str, "output_format", "text", "test_output_format", "text",
                  "test_name_format", "text", "visibility", "visible", "tests", tests);
    return json_to_text(results);
}
