#include "rps/league/write_results.h"

#include "report/class/safe_csv.h"

#include <inttypes.h>

static bool is_close(const standing *row)
{
    return row->close_above || row->close_below;
}

char *league_standings_csv(const standings *table)
{
    bool repeated = table->event->repeats > 1;
    GString *out = g_string_new("rank,id,name,kind,points,wins,draws,losses");
    g_string_append(out, repeated ? ",margin,too_close\n" : "\n");
    EACH (standing, row, table->rows) {
        g_string_append_printf(out, "%u,", row->rank);
        csv_add_text(out, row->player->id, ',');
        csv_add_text(out, row->player->name, ',');
        g_string_append_printf(out, "%s,%" PRId64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64,
                               row->player->kind, row->points, row->wins, row->draws, row->losses);
        if (repeated)
            g_string_append_printf(out, ",%.1f,%s", row->margin, is_close(row) ? "yes" : "no");
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

static void add_matches(GString *out, const tournament *event, const entrant *first,
                        const entrant *second)
{
    for (guint repeat = 0; repeat < event->repeats; repeat++) {
        const guint32 *wins = tournament_record(event, first, second, repeat)->wins;
        csv_add_text(out, first->id, ',');
        csv_add_text(out, second->id, ',');
        g_string_append_printf(out, "%u,%u,%u,%u\n", repeat + 1, wins[0], wins[1],
                               event->rounds - wins[0] - wins[1]);
    }
}

char *league_matches_csv(const tournament *event)
{
    GString *out = g_string_new("first,second,repeat,first_wins,second_wins,ties\n");
    EACH (entrant, first, event->entrants)
        EACH (entrant, second, event->entrants)
            if (first->index < second->index && !first->withdrawn.why && !second->withdrawn.why)
                add_matches(out, event, first, second);
    return g_string_free(out, FALSE);
}

char *league_text(const standings *table)
{
    bool repeated = table->event->repeats > 1;
    bool any_close = false;
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "rank  %9s%s    won  drawn   lost  name\n", "points",
                           repeated ? "      95%" : "");
    EACH (standing, row, table->rows) {
        g_string_append_printf(out, "%4u%c %+9" PRId64, row->rank, is_close(row) ? '~' : ' ',
                               row->points);
        if (repeated)
            g_string_append_printf(out, " ± %-6.0f", row->margin);
        g_string_append_printf(out, " %6" PRIu64 " %6" PRIu64 " %6" PRIu64 "  %s (%s)\n", row->wins,
                               row->draws, row->losses, row->player->name, row->player->id);
        any_close |= is_close(row);
    }
    if (any_close)
        g_string_append(out, "~ too close to call against a neighbouring place\n");
    return g_string_free(out, FALSE);
}
