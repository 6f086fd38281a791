/* A result as docs/results.md describes it. */
#include "report/report.h"

char *report_json(const result *graded)
{
    g_autoptr(json_t) object = record_to_json(&result_shape, graded);
    return json_to_text(object);
}
