/* Gradescope's results.json. Every format is "text", since it would render anything else. */
#include "report/report.h"

char *report_gradescope(const result *graded, json_t *leaderboard)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    if (graded->file)
        g_string_append_printf(summary, "Graded: %s\n", graded->file);
    EACH (char, note, graded->notes)
        g_string_append_printf(summary, "Note: %s\n", note);
    json_t *tests = json_array();
    EACH (check_result, check, graded->checks) {
        g_autofree char *details = report_check_details(check);
        if (check->status == STATUS_MANUAL) {
            g_string_append_printf(summary, "%s: %s\n", check->title, details);
            continue;
        }
        json_array_append_new(tests, json_pack("{ss so so ss ss ss ss}", "name", check->title,
                                               "score", json_of_number(check->score), "max_score",
                                               json_of_number(check->max_score), "status",
                                               check->status == STATUS_PASS ? "passed" : "failed",
                                               "output", details, "output_format", "text",
                                               "visibility", "visible"));
    }
    g_autoptr(json_t) results = json_pack(
        "{so ss ss ss ss ss so so*}", "score", json_of_number(graded->score), "output",
        summary->str, "output_format", "text", "test_output_format", "text", "test_name_format",
        "text", "visibility", "visible", "tests", tests, "leaderboard", leaderboard);
    return json_to_text(results);
}
