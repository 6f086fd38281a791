#include "rps/replay_page.h"

#include "report/standalone_page.h"

void page_append_members(GString *out, json_t *object)
{
    g_autofree char *members = page_json(object, JSON_EMBED | JSON_REAL_PRECISION(6));
    g_string_append(out, members);
    json_decref(object);
}

/* The two sides are written in the page's order. The tournament's own order would reveal whose id
 * sorts first. */
static void append_pair(GString *out, const tournament *event, const entrant *one,
                        const entrant *other)
{
    int side = one->index > other->index;
    const entrant *first = side ? other : one;
    const entrant *second = side ? one : other;
    for (guint repeat = 0; repeat < event->replays->repeats; repeat++)
        replays_append(out, event->replays, tournament_pair(first, second), repeat,
                       tournament_record(event, first, second, repeat)->wins, side);
}

char *page_with_replays(const char *frame, const char *members, const tournament *event,
                        GPtrArray *players)
{
    GString *page = page_from(frame);
    g_string_append(page, "<script type=\"application/json\" id=\"data\">{");
    g_string_append(page, members);
    g_string_append_c(page, ',');
    page_append_members(page, json_pack("{si si so}", "rounds", event->rounds, "repeats",
                                        event->repeats, "kept", replays_layout(event->replays)));
    /* Not JSON, so that nothing of a match is read until it is opened. */
    g_string_append(page, "}</script>\n<script type=\"text/plain\" id=\"matches\">");
    for (guint row = 0; row < players->len; row++)
        for (guint column = 0; column < row; column++)
            append_pair(page, event, players->pdata[row], players->pdata[column]);
    g_string_append(page, "</script>\n</body>\n</html>\n");
    return g_string_free(page, FALSE);
}
