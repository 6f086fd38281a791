#include "compile/trouble.h"

#include <string.h>

void trouble_note(trouble *so_far, bool certain, const char *format, ...)
{
    if (so_far->what && (so_far->certain || !certain))
        return;
    g_free(so_far->what);
    va_list arguments;
    va_start(arguments, format);
    *so_far = (trouble){g_strdup_vprintf(format, arguments), certain};
    va_end(arguments);
}

void trouble_judge_run(trouble *so_far, const sandbox_outcome *outcome)
{
    const char *report = outcome->report->str;
    if (strstr(report, ": stack-overflow") && sandbox_shortfall(LIMIT_STACK))
        trouble_note(so_far, true, "a program ran out of stack, but %s",
                     sandbox_shortfall(LIMIT_STACK));

    if (!strstr(report, "@ready\n"))
        trouble_note(so_far, false, "a program did not start");
}
