/* Fills tournament.html with the data that its scripts draw. */
#include "rps/league/write_results.h"

#include "rps/league/entrant_labels.h"
#include "rps/replay_page.h"

#include <inttypes.h>
#include <string.h>

typedef enum { PAIR_LEAD, PAIR_WINS, PAIR_LOSSES } pair_figure;

static entrant *player_at(const standings *table, guint place)
{
    return ((standing *)table->rows->pdata[place])->player;
}

static json_t *entrants_of(const standings *table)
{
    g_autoptr(GPtrArray) labels = labels_of(table);
    json_t *entrants = json_array();
    for (guint place = 0; place < table->rows->len; place++) {
        const standing *row = table->rows->pdata[place];
        json_array_append_new(
            entrants,
            json_pack("{ss ss si sI so so sI sI sI s[III]}", "name", labels->pdata[place], "kind",
                      row->player->kind, "rank", row->rank, "points", row->points, "margin",
                      table->event->repeats > 1 ? json_real(row->margin) : json_null(), "close",
                      json_pack("[ii]", row->close_above, row->close_below), "wins", row->wins,
                      "draws", row->draws, "losses", row->losses, "mix", row->mix[0], row->mix[1],
                      row->mix[2]));
        /* The page's search also looks in the uncut name. */
        if (strcmp(row->player->full_name, row->player->name) != 0)
            json_object_set_new(json_array_get(entrants, place), "fullName",
                                json_string(row->player->full_name));
    }
    return entrants;
}

/* Each row's figure against the rows above it. Written by hand, as a JSON value for each of two
 * million cells would take far more memory. */
static void append_triangle(GString *out, const standings *table, const char *key,
                            pair_figure which)
{
    g_string_append_printf(out, ",\"%s\":[", key);
    for (guint row = 0; row < table->rows->len; row++) {
        g_string_append(out, row ? ",[" : "[");
        for (guint column = 0; column < row; column++) {
            head_to_head pair =
                standings_between(table->event, player_at(table, row), player_at(table, column));
            const gint64 figures[] = {pair.lead, pair.wins, pair.losses};
            g_string_append_printf(out, "%s%" PRId64, column ? "," : "", figures[which]);
        }
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, ']');
}

char *league_page(const standings *table)
{
    const tournament *event = table->event;
    g_autofree char *seed = g_strdup_printf("%" PRIu64, event->seed);
    g_autoptr(GString) data = g_string_new(NULL);
    page_append_members(data, json_pack("{ss ss so}", "seed", seed, "scoring",
                                        table->score_matches ? "matches" : "rounds", "entrants",
                                        entrants_of(table)));
    append_triangle(data, table, "leads", PAIR_LEAD);
    /* With one repeat, the lead says who won. */
    if (event->repeats > 1) {
        append_triangle(data, table, "wins", PAIR_WINS);
        append_triangle(data, table, "losses", PAIR_LOSSES);
    }
    g_autoptr(GPtrArray) players = g_ptr_array_new();
    EACH (standing, row, table->rows)
        g_ptr_array_add(players, row->player);
    return page_with_replays("rps/league/pages/tournament.html", data->str, event, players);
}
