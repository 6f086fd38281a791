/* Unit tests for coin_game.c. Run them with: make check ASSIGN=13.1 */
#include "coin_game.h"

#include <check.h>
#include <stdio.h>
#include <string.h>

static const char *player1_moves;

/* Here player 1 follows a script, one digit a round, and then spends 1. */
int get_player1_move(void)
{
    return *player1_moves != '\0' ? *player1_moves++ - '0' : 1;
}

/* Returns the line that play_game prints. */
static const char *result_of(int coins, int rounds, const char *moves)
{
    static char printed[100];
    FILE *screen = stdout;
    player1_moves = moves;
    memset(printed, 0, sizeof printed);
    stdout = fmemopen(printed, sizeof printed - 1, "w");
    play_game(&(coin_game){coins, rounds});
    fclose(stdout);
    stdout = screen;
    printed[strcspn(printed, "\n")] = '\0';
    return printed;
}

START_TEST(player2_spends_one_coin_in_round_one)
{
    ck_assert_int_eq(get_player2_move(1), 1);
}
END_TEST

START_TEST(player2_spends_three_coins_in_round_six)
{
    ck_assert_int_eq(get_player2_move(6), 3);
}
END_TEST

START_TEST(the_sample_game_is_a_tie)
{
    ck_assert_str_eq(result_of(10, 5, "22123"), "tie game");
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("coin game");
    tcase_add_test(tests, player2_spends_one_coin_in_round_one);
    tcase_add_test(tests, player2_spends_three_coins_in_round_six);
    tcase_add_test(tests, the_sample_game_is_a_tie);
    /* Add your own tests here. */

    Suite *suite = suite_create("coin game");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_VERBOSE);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures > 0;
}
