/* Cuts the round robin into batches, and shares them among the cores.
 *
 * The cross-table is walked in square tiles, so that a batch has many matches for each process,
 * and its processes and memory are bounded at any class size. How it is cut changes no result. */
#include "rps/tournament.h"

#include "base/fatal.h"
#include "rps/match_batch.h"
#include "rps/player_process.h"

#include <string.h>

enum { TILE = 64, MOST_PARDONS = 4 };

#define MEMORY_FOR_ALL_BATCHES (1024 * MEGABYTE)
#define LEAST_BATCH_MEMORY (256 * MEGABYTE)

typedef struct {
    tournament *event;
    GMutex lock;
    guint tile_row, tile_column; /* the tile that is being cut */
    size_t cell;                 /* the next cell of that tile */
    guint64 batches, done, total, fair_share;
    size_t memory_budget;
    guint workers;
} schedule;

static bool is_out(const entrant *player, guint64 batch)
{
    /* Only a fault in an earlier batch counts. Whether a later batch has run yet depends on
     * timing. */
    return player->withdrawn.why != NULL && player->withdrawn.batch < batch;
}

/* Returns false when the batch is full. */
static bool add_bout(const schedule *plan, GArray *bouts, bout next, guint *lanes, size_t *memory)
{
    *memory += next.sides[0]->footprint + next.sides[1]->footprint;
    if (bouts->len > 0 && (*memory > plan->memory_budget || bouts->len >= plan->fair_share))
        return false;
    if (++lanes[next.sides[0]->index] > MOST_LANES || ++lanes[next.sides[1]->index] > MOST_LANES)
        return false;
    g_array_append_val(bouts, next);
    return true;
}

static void cut_from_tile(schedule *plan, GArray *bouts)
{
    const tournament *event = plan->event;
    entrant **entrants = (entrant **)event->entrants->pdata;
    g_autofree guint *lanes = g_new0(guint, event->entrants->len);
    size_t memory = 0;
    for (; plan->cell < (size_t)TILE * TILE * event->repeats; plan->cell++) {
        guint first = plan->tile_row + (guint)(plan->cell / TILE % TILE);
        guint second = plan->tile_column + (guint)(plan->cell % TILE);
        guint repeat = (guint)(plan->cell / TILE / TILE);
        if (first >= second || second >= event->entrants->len)
            continue;
        bout next = {.sides = {entrants[first], entrants[second]}, .repeat = repeat};
        if (!tournament_record(event, next.sides[0], next.sides[1], repeat)->played &&
            !is_out(next.sides[0], plan->batches) && !is_out(next.sides[1], plan->batches) &&
            !add_bout(plan, bouts, next, lanes, &memory))
            return;
    }
    plan->cell = 0;
    plan->tile_column += TILE;
    if (plan->tile_column >= event->entrants->len)
        plan->tile_column = plan->tile_row += TILE;
}

static void take_in(schedule *plan, guint64 number, GArray *bouts, GArray *appearances)
{
    for (guint i = 0; i < bouts->len; i++) {
        const bout *match = &g_array_index(bouts, bout, i);
        *tournament_record(plan->event, match->sides[0], match->sides[1], match->repeat) =
            match->record;
    }
    for (guint i = 0; i < appearances->len; i++) {
        appearance *seen = &g_array_index(appearances, appearance, i);
        entrant *player = seen->player;
        if (!player->name || !*player->name) {
            text_set(&player->name, seen->name);
            text_set(&player->full_name, seen->full_name);
        }
        if (seen->footprint)
            player->footprint = MAX(seen->footprint, MIN(2 * player->footprint, SIZE_MAX / 8));
        if (seen->fault.why != NULL && !is_out(player, number)) {
            player->withdrawn = seen->fault;
            player->withdrawn.batch = number;
        }
    }
    plan->done += bouts->len;
    if (plan->event->progress)
        plan->event->progress(MIN(plan->done, plan->total), plan->total);
}

/* Plays a batch, and stores what the replays need. The full lists of moves are then freed. */
static GArray *play_and_keep(const schedule *plan, bout *bouts, guint count)
{
    const tournament *event = plan->event;
    for (bout *match = bouts; match < bouts + count; match++)
        if (replays_need_moves(event->replays, match->repeat))
            match->moves = g_malloc_n(event->rounds, 2);
    GArray *appearances = batch_play(event, bouts, count, plan->memory_budget);
    for (bout *match = bouts; match < bouts + count; match++) {
        if (match->moves && match->record.played)
            replays_keep(event->replays, tournament_pair(match->sides[0], match->sides[1]),
                         match->repeat, match->moves);
        g_clear_pointer(&match->moves, g_free);
    }
    return appearances;
}

static void *work(void *shared)
{
    schedule *plan = shared;
    g_mutex_lock(&plan->lock);
    /* Waking a process on another core costs several times more than on this one. */
    sandbox_pin_thread(plan->workers++);
    while (plan->tile_row < plan->event->entrants->len) {
        g_autoptr(GArray) bouts = g_array_new(FALSE, FALSE, sizeof(bout));
        guint64 number = ++plan->batches;
        cut_from_tile(plan, bouts);
        if (bouts->len == 0)
            continue;
        g_mutex_unlock(&plan->lock);
        g_autoptr(GArray) appearances = play_and_keep(plan, (bout *)bouts->data, bouts->len);
        g_mutex_lock(&plan->lock);
        take_in(plan, number, bouts, appearances);
    }
    g_mutex_unlock(&plan->lock);
    return NULL;
}

static guint64 count_unplayed(const tournament *event)
{
    guint64 count = 0;
    EACH (entrant, second, event->entrants)
        for (guint i = 0; i < second->index && !second->withdrawn.why; i++) {
            const entrant *first = event->entrants->pdata[i];
            for (guint repeat = 0; repeat < event->repeats && !first->withdrawn.why; repeat++)
                count += !tournament_record(event, first, second, repeat)->played;
        }
    return count;
}

static void play_unplayed(schedule *plan)
{
    guint jobs = plan->event->jobs;
    while ((plan->total = count_unplayed(plan->event)) > 0) {
        plan->fair_share = (plan->total + jobs - 1) / jobs;
        plan->tile_row = plan->tile_column = plan->workers = 0;
        plan->done = 0;
        g_autoptr(GPtrArray) threads = g_ptr_array_new();
        for (guint i = 0; i < jobs; i++)
            g_ptr_array_add(threads, g_thread_new("referee", work, plan));
        EACH (GThread, thread, threads)
            g_thread_join(thread);
    }
}

/* The standings must be as if a withdrawn entrant had never entered. So an entrant that went wrong
 * against a withdrawn opponent gets another chance against the rest. */
static bool pardon(const tournament *event)
{
    bool pardoned = false;
    EACH (entrant, player, event->entrants)
        if (player->withdrawn.why && player->withdrawn.opponent->withdrawn.why) {
            player->withdrawn = (mishap){0};
            pardoned = true;
        }
    return pardoned;
}

static int compare_ids(const void *left, const void *right)
{
    return strcmp((*(entrant *const *)left)->id, (*(entrant *const *)right)->id);
}

void tournament_play(tournament *event)
{
    guint64 count = event->entrants->len;
    guint64 pairs = count * (count - 1) / 2;
    guint64 matches = pairs * event->repeats;
    if (matches > MOST_MATCHES)
        fatal("that is more than the limit of 50 million matches: lower --repeat");
    g_ptr_array_sort(event->entrants, compare_ids);
    for (guint i = 0; i < count; i++)
        ((entrant *)event->entrants->pdata[i])->index = i;
    event->records = g_new0(match_record, matches);
    event->replays = replays_new(pairs, event->repeats, event->rounds);

    schedule plan = {.event = event,
                     .memory_budget =
                         MAX(MEMORY_FOR_ALL_BATCHES / event->jobs, LEAST_BATCH_MEMORY)};
    play_unplayed(&plan);
    for (int pardons = 0; pardons < MOST_PARDONS && pardon(event); pardons++)
        play_unplayed(&plan);
    g_mutex_clear(&plan.lock);
}
