#include "unit/unit.h"

#include "rps/replays.h"
#include "rps/scripted_opponents.h"
#include "rps/uses_history_statistics.h"

START_TEST(scripts_play_as_they_say)
{
    move_list moves;
    ck_assert(script_moves("cycle RPS", 0, &moves));
    ck_assert_mem_eq(moves.at, "\0\1\2\0", 4);
    ck_assert(!statistics_look_uniform(&moves));
    ck_assert(script_moves("phases SP", 0, &moves));
    ck_assert_mem_eq(moves.at + 499, "\2\1", 2);
    ck_assert(script_moves("random RPS", 7, &moves));
    ck_assert(statistics_look_uniform(&moves));
    ck_assert(!script_moves("cycle X", 0, &moves));
}
END_TEST

START_TEST(each_move_beats_the_one_before_it)
{
    for (int move = 0; move < 3; move++) {
        ck_assert_int_eq(round_winner(move, move), 0);
        ck_assert_int_eq(round_winner((move + 1) % 3, move), 1);
        ck_assert_int_eq(round_winner(move, (move + 1) % 3), -1);
    }
}
END_TEST

static const struct {
    guint64 entrants;
    guint repeats, rounds;
    guint kept_repeats, kept_rounds;
    bool tables;
} sizes[] = {
    {182, 1, 1000, 1, 1000, true},  {183, 1, 1000, 1, 700, true},
    {304, 1, 1000, 1, 220, true},   {304, 3, 1000, 3, 20, true},
    {304, 100, 1000, 48, 0, false}, {2000, 1, 1000, 1, 0, false},
    {2000, 25, 1000, 1, 0, false},  {5, 10000, 100000, 10000, 20, true},
};

START_TEST(replays_keep_what_there_is_room_for)
{
    guint64 pairs = sizes[_i].entrants * (sizes[_i].entrants - 1) / 2;
    replay_store *store = replays_new(pairs, sizes[_i].repeats, sizes[_i].rounds);
    ck_assert_uint_eq(store->repeats, sizes[_i].kept_repeats);
    ck_assert_uint_eq((size_t)store->runs * store->run_length, sizes[_i].kept_rounds);
    ck_assert(store->tables == sizes[_i].tables);
    g_autofree guint8 *moves = g_malloc0_n(store->rounds, 2);
    g_autoptr(GString) last = g_string_new(NULL);
    replays_keep(store, pairs - 1, store->repeats - 1, moves);
    replays_append(last, store, pairs - 1, store->repeats - 1, (guint32[]){0, 0}, 0);
    ck_assert_uint_le(last->len * pairs * store->repeats, 9000000);
    replays_free(store);
}
END_TEST

void add_move_tests(TCase *tests)
{
    tcase_add_test(tests, scripts_play_as_they_say);
    tcase_add_test(tests, each_move_beats_the_one_before_it);
    tcase_add_loop_test(tests, replays_keep_what_there_is_room_for, 0, G_N_ELEMENTS(sizes));
}
