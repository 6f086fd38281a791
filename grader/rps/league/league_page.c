/* Fills tournament.html with the data that tournament.js draws. */
#include "rps/league/league.h"

#include "base/embedded.h"
#include "rps/league/labels.h"

#include <inttypes.h>
#include <stdlib.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
enum { BITS_IN_A_DIGIT = 6 };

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
            json_pack("{ss ss si sI so sb sI sI sI s[III]}", "name", labels->pdata[place], "kind",
                      row->player->kind, "rank", row->rank, "points", row->points, "margin",
                      table->event->repeats > 1 ? json_real(row->margin) : json_null(), "close",
                      row->close, "wins", row->wins, "draws", row->draws, "losses", row->losses,
                      "mix", row->mix[0], row->mix[1], row->mix[2]));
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

/* For each checkpoint, what `one` gained since the last, plus the stride to keep it from being
 * negative, in `width` digits of base 64. */
static void append_replay(GString *out, const tournament *event, const entrant *one,
                          const entrant *other, guint width)
{
    bool is_first = one->index < other->index;
    const gint32 *leads =
        tournament_checkpoints(event, is_first ? one : other, is_first ? other : one);
    guint count = tournament_checkpoint_count(event);
    for (guint i = 0; i < count; i++) {
        gint32 gain = leads[i] - (i > 0 ? leads[i - 1] : 0);
        guint code = (guint)((gint32)event->stride + (is_first ? gain : -gain));
        for (guint digit = width; digit-- > 0;)
            g_string_append_c(
                out, digits[(code >> (digit * BITS_IN_A_DIGIT)) % (1U << BITS_IN_A_DIGIT)]);
    }
}

/* One string for all the pairs, in the order of a triangle. */
static void append_replays(GString *out, const standings *table)
{
    const tournament *event = table->event;
    guint width =
        (g_bit_storage(2 * (gulong)event->stride) + BITS_IN_A_DIGIT - 1) / BITS_IN_A_DIGIT;
    g_string_append_printf(out, ",\"replays\":{\"stride\":%u,\"width\":%u,\"gains\":\"",
                           event->stride, width);
    for (guint row = 0; row < table->rows->len; row++)
        for (guint column = 0; column < row; column++)
            append_replay(out, event, player_at(table, row), player_at(table, column), width);
    g_string_append(out, "\"}");
}

static char *page_data(const standings *table)
{
    const tournament *event = table->event;
    g_autofree char *seed = g_strdup_printf("%" PRIu64, event->seed);
    g_autoptr(json_t) data = json_pack(
        "{si si ss ss so}", "rounds", event->rounds, "repeats", event->repeats, "seed", seed,
        "scoring", table->score_matches ? "matches" : "rounds", "entrants", entrants_of(table));
    char *members = json_dumps(data, JSON_COMPACT | JSON_EMBED | JSON_REAL_PRECISION(6));
    GString *out = g_string_new("{");
    g_string_append(out, members);
    free(members);
    g_string_replace(out, "<", "\\u003c", 0);
    append_triangle(out, table, "leads", PAIR_LEAD);
    /* With one repeat, the lead says who won. */
    if (event->repeats > 1) {
        append_triangle(out, table, "wins", PAIR_WINS);
        append_triangle(out, table, "losses", PAIR_LOSSES);
    }
    append_replays(out, table);
    g_string_append_c(out, '}');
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
