/* Each test is a case. The grader supplies a main if there is none. */
#include "digits.h"

#include <check.h>

START_TEST(zero)
{
    ck_assert_int_eq(digit_sum(0), 0);
}
END_TEST

START_TEST(one_digit)
{
    ck_assert_int_eq(digit_sum(7), 7);
}
END_TEST

START_TEST(several_digits)
{
    ck_assert_int_eq(digit_sum(1205), 8);
}
END_TEST
