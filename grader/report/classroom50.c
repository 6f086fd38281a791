/* Classroom 50's result.json. Its scores are whole numbers, so ours are scaled up. */
#include "report/report.h"

#include <math.h>

static const char *setting(const char *name)
{
    const char *value = g_getenv(name);
    return value ? value : "";
}

char *report_classroom50(const result *graded)
{
    double scale = 2;
    EACH (check_result, check, graded->checks)
        scale = check->status == STATUS_MANUAL || fmod(2 * check->max_score, 1) == 0 ? scale : 100;
    json_t *tests = json_array();
    EACH (check_result, check, graded->checks) {
        g_autofree char *details = report_check_details(check);
        if (check->status != STATUS_MANUAL)
            json_array_append_new(tests, json_pack("{ss sb si si ss}", "test-name", check->title,
                                                   "passed", check->status == STATUS_PASS, "score",
                                                   (int)lround(scale * check->score), "max-score",
                                                   (int)lround(scale * check->max_score), "output",
                                                   details));
    }
    g_autoptr(json_t) all =
        json_pack("{ss ss ss ss ss ss ss si si so}", "schema", "classroom50/result/v1", "classroom",
                  setting("CLASSROOM"), "assignment", setting("ASSIGNMENT"), "submission",
                  setting("SUBMISSION_TAG"), "commit", setting("COMMIT_URL"), "release",
                  setting("RELEASE_URL"), "review", setting("REVIEW_URL"), "score",
                  (int)lround(scale * graded->score), "max-score",
                  (int)lround(scale * graded->max_score), "tests", tests);
    return json_to_text(all);
}
