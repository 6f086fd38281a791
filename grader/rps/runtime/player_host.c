/* The process that a strategy plays in: it loads the rps_player that its argument names, and
 * plays the board's lanes.
 *
 * Each lane has its own history, chance and static variables. Small statics are swapped in and out
 * of one copy of the strategy, which keeps the processor's caches warm. With large ones, each lane
 * has a whole copy to itself. */
#include "rps/runtime/board.h"
#include "rps/runtime/chance.h"
#include "rps/runtime/strategy_copies.h"
#include "rps_player.h"
#include "runtime/runtime.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Guards are rocks on either side of a history, so that a read just outside it is repeatable. */
enum { MOST_SWAPPED_BYTES = 1024, GUARD_MOVES = 16 };

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's names, absent in the tournament
void __asan_poison_memory_region(const volatile void *start, size_t size) __attribute__((weak));
void __asan_unpoison_memory_region(const volatile void *start, size_t size) __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier)

typedef struct {
    const rps_player *player;
    void *state;
    rps_move *history;
    char *saved_statics;
    chance luck;
    bool over;
} lane;

static board *shared;
static lane lanes[MOST_LANES];
static size_t lane_count, rounds;
static image swapped;

/* A count that is the same on every machine: the blocks of the strategy's code that have run. */
static uint64_t work, most_work;

void __sanitizer_cov_trace_pc(void) // NOLINT(bugprone-reserved-identifier): the compiler's name
{
    if (++work > most_work)
        __rpskit_stop(EVENT_OUT_OF_TIME);
}

static void enter(size_t index)
{
    shared->lane = (uint32_t)index;
    rpskit_chance = &lanes[index].luck;
    if (swapped.statics_size > 0)
        memcpy(swapped.statics, lanes[index].saved_statics, swapped.statics_size);
}

static void leave(size_t index)
{
    if (swapped.statics_size > 0)
        memcpy(lanes[index].saved_statics, swapped.statics, swapped.statics_size);
}

static void *allocate(size_t size)
{
    /* malloc is set to fill its memory in this process, which would touch every page at once. */
    return image_map_fenced(size, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

static void reset_chance(size_t index)
{
    lanes[index].luck = (chance){.seed = shared->seeds[index], .state = shared->seeds[index]};
}

static void give_each_lane_a_copy(const rps_player *loaded)
{
    Dl_info library;
    dladdr(loaded, &library);
    image copy = image_copy(library.dli_fbase);
    bool swapping = copy.statics_size <= MOST_SWAPPED_BYTES;
    char *saved = swapping ? allocate(lane_count * copy.statics_size) : NULL;
    for (size_t i = 0; swapping && i < lane_count; i++)
        lanes[i].saved_statics =
            memcpy(saved + i * copy.statics_size, copy.statics, copy.statics_size);
    if (swapping)
        swapped = copy;
    for (size_t i = 0; i < lane_count; i++) {
        if (!swapping && i > 0)
            copy = image_copy(library.dli_fbase);
        lanes[i].player =
            (const rps_player *)(copy.base + ((const char *)loaded - (char *)library.dli_fbase));
        reset_chance(i);
        enter(i);
        image_run_constructors(&copy);
        leave(i);
    }
}

static player_state load(const char *symbol)
{
    reset_chance(0);
    enter(0);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", LIBRARY_FD);
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        __rpskit_stop(EVENT_CANNOT_LOAD);
    struct link_map *where = NULL;
    dlinfo(library, RTLD_DI_LINKMAP, &where);
    image_adopt((char *)where->l_addr, dlsym(library, "__rpskit_moat"));
    const rps_player *player = dlsym(library, symbol);
    if (!player)
        return PLAYER_MISSING;
    if (!player->student_name || !player->student_name[strspn(player->student_name, " \t\r\n")])
        return PLAYER_NAMELESS;
    if (!player->make_selection)
        return PLAYER_WITHOUT_SELECTION;
    strncpy(shared->name, player->student_name, NAME_SIZE - 1);
    lanes[0].player = player;
    if (lane_count > 1)
        give_each_lane_a_copy(player);
    return PLAYER_READY;
}

static void start_matches(void)
{
    size_t stride = rounds + GUARD_MOVES;
    size_t size = (GUARD_MOVES + lane_count * stride) * sizeof(rps_move);
    rps_move *histories = allocate(size);
    if (__asan_poison_memory_region)
        __asan_poison_memory_region(histories, size);
    for (size_t i = 0; i < lane_count; i++) {
        lanes[i].history = histories + GUARD_MOVES + i * stride;
        enter(i);
        lanes[i].state = lanes[i].player->create ? lanes[i].player->create() : NULL;
        leave(i);
    }
}

static void play_round(size_t round)
{
    volatile uint8_t *moves = board_moves(shared, lane_count, round);
    volatile uint8_t *replies = round > 0 ? board_replies(shared, lane_count, round - 1) : NULL;
    for (size_t i = 0; i < lane_count; i++) {
        lane *match = &lanes[i];
        if (match->over || (match->over = replies && replies[i] == NO_MOVE))
            continue;
        if (__asan_unpoison_memory_region)
            __asan_unpoison_memory_region(match->history, round * sizeof(rps_move));
        if (replies)
            match->history[round - 1] = replies[i];
        enter(i);
        rps_move move = match->player->make_selection(match->state, match->history, round);
        leave(i);
        if (move > RPS_SCISSORS && shared->illegal_value == 0)
            shared->illegal_value = (int32_t)__rpskit_number(0, sizeof move, move);
        moves[i] = move > RPS_SCISSORS ? ILLEGAL_MOVE : (uint8_t)move;
    }
}

static void end_matches(void)
{
    for (size_t i = 0; i < lane_count; i++) {
        enter(i);
        if (!lanes[i].over && lanes[i].player->destroy)
            lanes[i].player->destroy(lanes[i].state);
        leave(i);
    }
}

void exit(int status)
{
    (void)status;
    __rpskit_fault(EVENT_EXIT, 0, 0, "");
    _exit(EXIT_FAILURE);
}

int main(int count, char **arguments)
{
    size_t size = (size_t)lseek(SHARED_FD, 0, SEEK_END);
    shared = image_map_fenced(size, MAP_SHARED, SHARED_FD);
    lane_count = shared->lanes;
    rounds = shared->rounds;
    most_work = shared->most_work ? shared->most_work : UINT64_MAX;
    shared->state = load(arguments[count - 1]);
    if (shared->state != PLAYER_READY)
        return EXIT_FAILURE;

    start_matches();
    for (unsigned step = 1; step <= rounds + 1; step++) {
        while (!doorbell_wait(&shared->allowed, step, NULL))
            continue;
        if (step <= rounds)
            play_round(step - 1);
        else
            end_matches();
        shared->work = work;
        doorbell_ring(&shared->taken, step);
    }
    return EXIT_SUCCESS;
}
