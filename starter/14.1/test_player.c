/* Unit tests for your strategy. Run them with: make check ASSIGN=14.1 */
#include "rps_player.h"

#include <check.h>
#include <stdlib.h>

enum { ROUNDS = 1000 };

/* Plays a match against an opponent who always makes one move, and counts your moves. */
static void play_against(rps_move always, int played[3])
{
    rps_move *prev = malloc(ROUNDS * sizeof *prev);
    void *state = student_player.create != NULL ? student_player.create() : NULL;
    for (size_t round = 0; round < ROUNDS; round++) {
        rps_move move = student_player.make_selection(state, prev, round);
        ck_assert_msg(move <= RPS_SCISSORS, "round %zu: %d is not a move", round + 1, (int)move);
        played[move]++;
        prev[round] = always;
    }
    if (student_player.destroy != NULL)
        student_player.destroy(state);
    free(prev);
}

START_TEST(it_has_a_name)
{
    ck_assert_ptr_nonnull(student_player.student_name);
    ck_assert_str_ne(student_player.student_name, "");
}
END_TEST

/* The grade does not need this one, but the tournament will. */
START_TEST(it_beats_always_rock)
{
    int played[3] = {0};
    play_against(RPS_ROCK, played);
    ck_assert_int_gt(played[RPS_PAPER], played[RPS_SCISSORS]);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("strategy");
    tcase_add_test(tests, it_has_a_name);
    tcase_add_test(tests, it_beats_always_rock);
    /* Add your own tests here. */

    Suite *suite = suite_create("strategy");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_VERBOSE);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures > 0;
}
