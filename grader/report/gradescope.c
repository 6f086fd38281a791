/* Gradescope's results.json. Every format is "text", since it would render anything else. */
#include "report/report.h"

/* `label` starts each line that is added. */
static void add_result(const result *graded, const char *label, GString *summary, json_t *tests)
{
    if (graded->file)
        g_string_append_printf(summary, "%sGraded: %s\n", label, graded->file);
    EACH (char, note, graded->notes)
        g_string_append_printf(summary, "%sNote: %s\n", label, note);
    EACH (check_result, check, graded->checks) {
        g_autofree char *name = g_strconcat(label, check->title, NULL);
        g_autofree char *details = report_check_details(check);
        if (check->status == STATUS_MANUAL) {
            g_string_append_printf(summary, "%s: %s\n", name, details);
            continue;
        }
        json_array_append_new(tests, json_pack("{ss so so ss ss ss ss}", "name", name, "score",
                                               json_of_number(check->score), "max_score",
                                               json_of_number(check->max_score), "status",
                                               check->status == STATUS_PASS ? "passed" : "failed",
                                               "output", details, "output_format", "text",
                                               "visibility", "visible"));
    }
}

char *report_gradescope(GPtrArray *results, json_t *leaderboard)
{
    g_autoptr(GString) summary = g_string_new(NULL);
    json_t *tests = json_array();
    double score = 0;
    EACH (result, graded, results) {
        g_autofree char *label =
            results->len > 1 ? g_strconcat(graded->assignment, ": ", NULL) : g_strdup("");
        add_result(graded, label, summary, tests);
        score += graded->score;
    }
    g_autoptr(json_t) whole = json_pack(
        "{so ss ss ss ss ss so so*}", "score", json_of_number(score), "output", summary->str,
        "output_format", "text", "test_output_format", "text", "test_name_format", "text",
        "visibility", "visible", "tests", tests, "leaderboard", leaderboard);
    return json_to_text(whole);
}
