/* Fills pages/tournament.html with the data that pages/tournament.js draws. */
#include "rps/league/league.h"

#include "base/embedded.h"
#include "rps/batch.h"
#include "rps/seat.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LEADERS = 4 };

static entrant *player_at(const standings *table, guint place)
{
    return ((standing *)table->rows->pdata[place])->player;
}

static json_t *entrants_of(const standings *table)
{
    json_t *entrants = json_array();
    EACH (standing, row, table->rows)
        json_array_append_new(
            entrants,
            json_pack("{ss ss si sI so sb sI sI sI s[III]}", "name", row->player->name, "kind",
                      row->player->kind, "rank", row->rank, "points", row->points, "margin",
                      table->event->repeats > 1 ? json_real(row->margin) : json_null(), "close",
                      row->close, "wins", row->wins, "draws", row->draws, "losses", row->losses,
                      "mix", row->mix[0], row->mix[1], row->mix[2]));
    return entrants;
}

/* Moves are not kept for millions of matches, so the leaders' are played again. */
static json_t *duel_of(const standings *table, guint first, guint second)
{
    guint rounds = table->event->rounds;
    g_autofree guint8 *moves =
        batch_replay(table->event, player_at(table, first), player_at(table, second), 0, NULL);
    g_autofree char *outcomes = g_strnfill(rounds, '0');
    for (size_t round = 0; round < rounds && moves[2 * round] != NO_MOVE; round++)
        outcomes[round] = "-0+"[1 + round_winner(moves[2 * round], moves[2 * round + 1])];
    return json_pack("{si si ss}", "first", first, "second", second, "outcomes", outcomes);
}

/* Written by hand, as a JSON value for each of two million cells would take far more memory. */
static void append_leads(GString *out, const standings *table)
{
    for (guint row = 0; row < table->rows->len; row++) {
        g_string_append(out, row ? ",[" : "[");
        for (guint column = 0; column < row; column++)
            g_string_append_printf(
                out, "%s%.0f", column ? "," : "",
                standings_lead(table->event, player_at(table, row), player_at(table, column)));
        g_string_append_c(out, ']');
    }
}

static char *page_data(const standings *table)
{
    const tournament *event = table->event;
    json_t *duels = json_array();
    for (guint first = 0; first < MIN(LEADERS, table->rows->len); first++)
        for (guint second = first + 1; second < MIN(LEADERS, table->rows->len); second++)
            json_array_append_new(duels, duel_of(table, first, second));
    g_autofree char *seed = g_strdup_printf("%" PRIu64, event->seed);
    g_autoptr(json_t) data =
        json_pack("{si si ss ss so so}", "rounds", event->rounds, "repeats", event->repeats, "seed",
                  seed, "scoring", table->score_matches ? "matches" : "rounds", "entrants",
                  entrants_of(table), "duels", duels);
    char *members = json_dumps(data, JSON_COMPACT | JSON_EMBED | JSON_REAL_PRECISION(6));
    GString *out = g_string_new("{");
    g_string_append(out, members);
    free(members);
    g_string_replace(out, "<", "\\u003c", 0);
    g_string_append(out, ",\"leads\":[");
    append_leads(out, table);
    g_string_append(out, "]}");
    return g_string_free(out, FALSE);
}

char *league_page(const standings *table)
{
    GString *page = g_string_new(embedded_text("rps/league/tournament.html"));
    g_autofree char *data = page_data(table);
    g_autofree char *style = g_strconcat(embedded_text("report/pages/page.css"),
                                         embedded_text("rps/league/tournament.css"), NULL);
    g_string_replace(page, "@STYLE@", style, 1);
    g_string_replace(page, "@SCRIPT@", embedded_text("rps/league/tournament.js"), 1);
    /* Last, since a chosen name may look like one of these marks. */
    g_string_replace(page, "@DATA@", data, 1);
    return g_string_free(page, FALSE);
}
