#include "unit/unit.h"

#include "report/class/safe_csv.h"
#include "rps/standings.h"

static const char *const cells[][2] = {
    {"Ann", "Ann,"},
    {"Lee, Ann", "\"Lee, Ann\","},
    {"say \"hi\"", "\"say \"\"hi\"\"\","},
    {"=1+1", "'=1+1,"},
    {" @SUM(A1)", "' @SUM(A1),"},
    {"-1+cmd", "'-1+cmd,"},
    {"a;=1", "\"a;=1\","},
    {"-2.5", "-2.5,"},
};

START_TEST(a_cell_stays_text_in_a_spreadsheet)
{
    g_autoptr(GString) out = g_string_new(NULL);
    csv_add_text(out, cells[_i][0], ',');
    ck_assert_str_eq(out->str, cells[_i][1]);
}
END_TEST

START_TEST(control_bytes_are_escaped_and_letters_are_not)
{
    g_autofree char *safe = text_safe("Zoë\033[2J\xff\xe2\x80\xae\n");
    ck_assert_str_eq(safe, "Zoë\\x1b[2J\\xff\\xe2\\x80\\xae\\n");
}
END_TEST

START_TEST(the_interval_is_students_t)
{
    const gint64 samples[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    ck_assert_double_eq_tol(margin_of_sum(samples, 3), 4.303 * 1.7320508, 0.01);
    ck_assert_double_eq_tol(margin_of_sum(samples, 10), 2.262 * 9.5742711, 0.03);
}
END_TEST

START_TEST(a_hidden_case_reaches_a_student_only_when_revealed)
{
    g_autoptr(result) graded = result_new("1", "One");
    g_autoptr(finding) found = finding_new(CAUSE_CRASH, "secret");
    found->hidden = true;
    finding_set_raw(found, "secret");
    check_fail(result_add_check(graded, "runs", "It runs", 1), found);
    for (int reveal = 0; reveal < 2; reveal++) {
        g_autoptr(result) shown = result_for_student(graded, reveal, true);
        g_autofree char *text = record_to_text(&result_shape, shown);
        ck_assert_int_eq(text_matches("secret", text), reveal);
    }
}
END_TEST

void add_result_tests(TCase *tests)
{
    ADD_TABLE(tests, a_cell_stays_text_in_a_spreadsheet, cells);
    tcase_add_test(tests, control_bytes_are_escaped_and_letters_are_not);
    tcase_add_test(tests, the_interval_is_students_t);
    tcase_add_test(tests, a_hidden_case_reaches_a_student_only_when_revealed);
}
