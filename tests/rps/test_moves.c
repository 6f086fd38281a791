#include "unit/unit.h"

#include "rps/script.h"
#include "rps/signals.h"

START_TEST(scripts_play_as_they_say)
{
    move_list moves;
    ck_assert(script_moves("cycle RPS", 0, &moves));
    ck_assert_mem_eq(moves.at, "\0\1\2\0", 4);
    ck_assert(!moves_look_uniform(&moves));
    ck_assert(script_moves("phases SP", 0, &moves));
    ck_assert_mem_eq(moves.at + 499, "\2\1", 2);
    ck_assert(script_moves("random RPS", 7, &moves));
    ck_assert(moves_look_uniform(&moves));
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

void add_move_tests(TCase *tests)
{
    tcase_add_test(tests, scripts_play_as_they_say);
    tcase_add_test(tests, each_move_beats_the_one_before_it);
}
