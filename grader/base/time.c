#include "base/time.h"

#include "base/text.h"

gint64 time_parse(const char *text)
{
    g_auto(GStrv) parts =
        text_match("(?i)^(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)"
                   "(?:(?: +|T|-)(\\d\\d?)[:-](\\d\\d)(?:[:-](\\d\\d))? *([ap]m)?)?$",
                   text);
    int numbers[7] = {[4] = 23, [5] = 59};
    for (int i = 1; parts && i < 7; i++)
        numbers[i] = *parts[i] ? (int)g_ascii_strtoll(parts[i], NULL, 10) : numbers[i];
    if (parts && *parts[7] && numbers[4] <= 12)
        numbers[4] = numbers[4] % 12 + (g_ascii_tolower(*parts[7]) == 'p' ? 12 : 0);
    g_autoptr(GDateTime) moment =
        g_date_time_new_utc(numbers[1], numbers[2], numbers[3], numbers[4], numbers[5], numbers[6]);
    return moment ? MAX(g_date_time_to_unix(moment), 0) : 0;
}

gint64 time_now(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    return g_date_time_to_unix(now) + g_date_time_get_utc_offset(now) / G_USEC_PER_SEC;
}

char *time_format(gint64 time)
{
    g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(time);
    return g_date_time_format(moment, "%Y-%m-%d %H:%M");
}
