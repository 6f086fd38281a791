#include "rps/match_batch.h"

#include "base/fatal.h"
#include "rps/player_build.h"
#include "rps/player_process.h"
#include "rps/runtime/mix.h"
#include "toolchain/toolchain.h"

#include <string.h>

enum { PATROL_MICROSECONDS = 50000, PATIENCE_NANOSECONDS = 10000000 };

/* Grading holds a strategy to the allowance exactly. The tournament allows half as much again, so
 * that a strategy that passed does not fail on a different opponent or a busier machine. */
static const double lenience = 1.5;

typedef struct {
    appearance outcome;
    seat place;
    pid_t process; /* 0 once stopped */
    guint lanes;
    guint bout_in[MOST_LANES];
    guint64 seeds[MOST_LANES];
} contestant;

/* Where a bout's two sides sit. */
typedef struct {
    contestant *side[2];
    guint lane[2];
    bool live;
} seating;

typedef struct {
    const tournament *event;
    bout *bouts;
    seating *seatings;
    guint count;
    GPtrArray *contestants;
    size_t memory_budget;
    guint step;
    gint64 next_patrol;
} batch;

static guint64 mix_text(guint64 seed, const char *text)
{
    for (; *text; text++)
        seed = mix(seed, (unsigned char)*text);
    return mix(seed, 0);
}

static contestant *contestant_for(batch *run, GHashTable *known, entrant *player)
{
    contestant *found = g_hash_table_lookup(known, player);
    if (!found) {
        found = g_new0(contestant, 1);
        found->outcome.player = player;
        g_hash_table_insert(known, player, found);
        g_ptr_array_add(run->contestants, found);
    }
    return found;
}

static void seat_everyone(batch *run)
{
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < run->count; i++) {
        const bout *match = &run->bouts[i];
        run->seatings[i].live = true;
        for (int side = 0; side < 2; side++) {
            contestant *one = contestant_for(run, known, match->sides[side]);
            guint64 seed = mix_text(mix(run->event->seed, match->repeat), match->sides[side]->id);
            one->seeds[one->lanes] = mix_text(seed, match->sides[!side]->id);
            one->bout_in[one->lanes] = i;
            run->seatings[i].side[side] = one;
            run->seatings[i].lane[side] = one->lanes++;
        }
    }
}

/* A strategy that recounts its history takes time with the square of the rounds. */
static double pooled_seconds(const batch *run, const contestant *one)
{
    double length = MAX(1, (double)run->event->rounds / STANDARD_ROUNDS);
    return lenience * MATCH_CPU_SECONDS * one->lanes * length * length;
}

static void start(const batch *run, contestant *one)
{
    const entrant *player = one->outcome.player;
    const char *argv[] = {player_host(false), player->symbol, NULL};
    one->place = seat_new(one->lanes, run->event->rounds, one->seeds);
    sandbox_spec spec = seat_spec(&one->place, argv, player->library);
    /* This limit is only a backstop. patrol() stops a slow strategy first, so a kill by the kernel
     * counts as the machine's fault. */
    spec.cpu_seconds = 2 * pooled_seconds(run, one) + 60;
    one->process = sandbox_start(&spec);
    seat_close_fd(&one->place);
}

/* Ends a process, and with it all its bouts. */
static void stop(batch *run, contestant *one)
{
    if (!one->process)
        return;
    sandbox_stop(one->process);
    one->process = 0;
    guint round = MIN(run->step, run->event->rounds) - 1;
    for (guint lane = 0; lane < one->lanes; lane++) {
        seating *where = &run->seatings[one->bout_in[lane]];
        int other = where->side[0] == one;
        const seat *place = &where->side[other]->place;
        where->live = false;
        board_replies(place->shared, place->lanes, round)[where->lane[other]] = NO_MOVE;
    }
}

static void blame(batch *run, contestant *one, size_t lane, cause why)
{
    const bout *match = &run->bouts[one->bout_in[lane]];
    if (one->process)
        one->outcome.fault =
            (mishap){.why = why,
                     .opponent = match->sides[match->sides[0] == one->outcome.player],
                     .repeat = match->repeat + 1,
                     .round = MIN(run->step, run->event->rounds)};
    stop(run, one);
}

/* Holds everyone to their pooled allowances, and the batch to its memory. */
static void patrol(batch *run)
{
    if (g_get_monotonic_time() < run->next_patrol)
        return;
    size_t total = 0;
    size_t most = 0;
    contestant *largest = NULL;
    EACH (contestant, one, run->contestants) {
        sandbox_usage usage = one->process ? sandbox_measure(one->process) : (sandbox_usage){0};
        if (usage.cpu_seconds > pooled_seconds(run, one))
            blame(run, one, seat_lane(&one->place), CAUSE_TIMEOUT);
        else if (usage.memory > HOST_MEMORY + one->lanes * (MATCH_MEMORY + MATCH_MEMORY / 2))
            blame(run, one, seat_lane(&one->place), CAUSE_MEMORY_LIMIT);
        total += one->process ? usage.memory : 0;
        if (one->process && one->lanes > 1 && usage.memory > most) {
            most = usage.memory;
            largest = one;
        }
    }
    if (total > run->memory_budget && largest) {
        largest->outcome.footprint = 2 * most / largest->lanes;
        stop(run, largest);
    }
    run->next_patrol = g_get_monotonic_time() + PATROL_MICROSECONDS;
}

static void await(batch *run, contestant *one)
{
    static const struct timespec patience = {0, PATIENCE_NANOSECONDS};
    doorbell *taken = &one->place.shared->taken;
    double cpu_before = -1;
    double asleep_seconds = 0;
    while (one->process && !doorbell_wait(taken, run->step, &patience)) {
        sandbox_usage usage = sandbox_measure(one->process);
        cpu_before = cpu_before < 0 ? usage.cpu_seconds : cpu_before;
        asleep_seconds += usage.asleep ? PATIENCE_NANOSECONDS / 1e9 : 0;
        /* The first step holds every lane's set-up. */
        double most_seconds =
            lenience * MATCH_CPU_SECONDS + (run->step == 1 ? one->lanes / 10. : 0);
        if (taken->count >= run->step)
            return;
        if (usage.killed)
            fatal("the tournament stopped, since a player's process was ended from outside: is "
                  "memory short?");
        if (usage.ended) {
            player_state state = one->place.shared->state;
            bool incomplete = state != PLAYER_READY && state != PLAYER_NOT_LOADED;
            blame(run, one, seat_lane(&one->place), incomplete ? CAUSE_INTERFACE : CAUSE_CRASH);
        } else if (usage.cpu_seconds - cpu_before > most_seconds ||
                   asleep_seconds > SANDBOX_SLEEP_SECONDS) {
            blame(run, one, seat_lane(&one->place), CAUSE_TIMEOUT);
        }
        patrol(run);
    }
}

static void referee(batch *run, guint index, guint round)
{
    const seating *where = &run->seatings[index];
    bout *match = &run->bouts[index];
    guint8 moves[2];
    for (int side = 0; side < 2; side++)
        moves[side] = seat_move(&where->side[side]->place, round, where->lane[side]);
    if (moves[0] == ILLEGAL_MOVE || moves[1] == ILLEGAL_MOVE) {
        for (int side = 0; side < 2; side++)
            if (moves[side] == ILLEGAL_MOVE)
                blame(run, where->side[side], where->lane[side], CAUSE_ILLEGAL_MOVE);
        return;
    }
    int winner = round_winner(moves[0], moves[1]);
    for (int side = 0; side < 2; side++) {
        const seat *place = &where->side[side]->place;
        board_replies(place->shared, place->lanes, round)[where->lane[side]] = moves[!side];
        match->record.wins[side] += winner == 1 - 2 * side;
        match->record.rocks[side] += moves[side] == 0;
        match->record.papers[side] += moves[side] == 1;
    }
    if (match->moves)
        memcpy(match->moves + 2 * (size_t)round, moves, 2);
}

static void take_step(batch *run)
{
    EACH (contestant, one, run->contestants)
        if (one->process)
            doorbell_ring(&one->place.shared->allowed, run->step);
    /* The last to be woken tends to be the last to finish, so the referee mostly sleeps once. */
    for (guint i = run->contestants->len; i-- > 0;)
        await(run, run->contestants->pdata[i]);
    for (guint i = 0; i < run->count && run->step <= run->event->rounds; i++)
        if (run->seatings[i].live)
            referee(run, i, run->step - 1);
    patrol(run);
}

static void clear_appearance(void *item)
{
    g_free(((appearance *)item)->name);
    g_free(((appearance *)item)->full_name);
}

GArray *batch_play(const tournament *event, bout *bouts, guint count, size_t memory_budget)
{
    g_autofree seating *seatings = g_new0(seating, count);
    g_autoptr(GPtrArray) contestants = g_ptr_array_new_with_free_func(g_free);
    batch run = {event, bouts, seatings, count, contestants, memory_budget, 1, 0};
    seat_everyone(&run);
    EACH (contestant, one, contestants)
        start(&run, one);
    for (; run.step <= event->rounds + 1; run.step++)
        take_step(&run);
    for (guint i = 0; i < count; i++)
        bouts[i].record.played = seatings[i].live;

    GArray *appearances = g_array_new(FALSE, FALSE, sizeof(appearance));
    g_array_set_clear_func(appearances, clear_appearance);
    EACH (contestant, one, contestants) {
        if (one->process)
            sandbox_stop(one->process);
        one->outcome.name = seat_name(&one->place);
        one->outcome.full_name = seat_full_name(&one->place);
        seat_free(&one->place);
        g_array_append_val(appearances, one->outcome);
    }
    return appearances;
}

guint8 *batch_replay(const tournament *event, entrant *first, entrant *second, guint repeat,
                     mishap *faults)
{
    size_t size = 2 * (size_t)event->rounds;
    bout match = {{first, second}, repeat, .moves = memset(g_malloc(size), NO_MOVE, size)};
    g_autoptr(GArray) appearances = batch_play(event, &match, 1, SIZE_MAX);
    for (guint side = 0; faults && side < 2; side++)
        faults[side] = g_array_index(appearances, appearance, side).fault;
    return match.moves;
}
