/* Unit tests for match.c. Run them with: make check ASSIGN=14.2 */
#include "rps_match.h"

#include <check.h>

/* Opens with paper, and then copies the opponent's last move. */
static rps_move copy_last(void *state, const rps_move *prev, size_t count)
{
    (void)state;
    return count == 0 ? RPS_PAPER : prev[count - 1];
}

static const rps_player copycat = {"Copycat", NULL, copy_last, NULL};

START_TEST(the_result_is_negative_when_the_second_player_wins)
{
    ck_assert_int_eq(play_rounds(&rps_bot_rock, &copycat, 1), -1);
}
END_TEST

START_TEST(a_copycat_wins_once_against_rock_and_then_ties)
{
    ck_assert_int_eq(play_rounds(&copycat, &rps_bot_rock, 10), 1);
}
END_TEST

START_TEST(a_standard_match_has_1000_rounds)
{
    ck_assert_int_eq(NTRIAL, 1000);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("match");
    tcase_add_test(tests, the_result_is_negative_when_the_second_player_wins);
    tcase_add_test(tests, a_copycat_wins_once_against_rock_and_then_ties);
    tcase_add_test(tests, a_standard_match_has_1000_rounds);
    /* Add your own tests here. */

    Suite *suite = suite_create("match");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_VERBOSE);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures > 0;
}
