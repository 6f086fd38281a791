/* The references' functions, called directly. */
#include "coin_game.h"
#include "rps_match.h"

#include <check.h>
#include <stdio.h>

static const char *script;

int get_player1_move(void)
{
    return *script++ - '0';
}

START_TEST(player2_repeats_every_six_rounds)
{
    for (int round = 1; round <= 18; round++)
        ck_assert_int_eq(get_player2_move(round), "312321"[round % 6] - '0');
}
END_TEST

static const struct {
    coin_game game;
    const char *moves, *line;
} games[] = {
    {{10, 5}, "22123", "tie game\n"},
    {{10, 1}, "2", "player 2 wins\n"},
    {{4, 9}, "131", "player 2 wins\n"},
    {{10, 3}, "111", "player 1 wins\n"},
};

START_TEST(a_game_prints_its_result)
{
    char printed[40] = "";
    script = games[_i].moves;
    stdout = fmemopen(printed, sizeof printed, "w");
    play_game(&games[_i].game);
    fflush(stdout);
    ck_assert_str_eq(printed, games[_i].line);
}
END_TEST

START_TEST(the_result_of_a_match_has_a_sign)
{
    ck_assert_int_gt(play_match(&student_player, &rps_bot_rock), 980);
    ck_assert_int_lt(play_match(&rps_bot_rock, &student_player), -980);
    ck_assert_int_eq(play_rounds(&rps_bot_rock, &rps_bot_rock, 7), 0);
}
END_TEST

START_TEST(the_strategy_lasts_a_long_match)
{
    ck_assert_int_gt(play_rounds(&student_player, &rps_bot_no_repeat, 10000), 4500);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("references");
    TCase *tests = tcase_create("functions");
    suite_add_tcase(suite, tests);
    tcase_set_timeout(tests, 120);
    tcase_add_test(tests, player2_repeats_every_six_rounds);
    tcase_add_loop_test(tests, a_game_prints_its_result, 0, sizeof games / sizeof games[0]);
    tcase_add_test(tests, the_result_of_a_match_has_a_sign);
    tcase_add_test(tests, the_strategy_lasts_a_long_match);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures > 0;
}
