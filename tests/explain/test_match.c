#include "unit/unit.h"

#include "explain/compare.h"

#include <stdlib.h>

/* A letter for each mark: right, wrong, extra or spacing. */
static char *marks_for(const char *expected, const char *printed, leniency rules)
{
    g_autoptr(transcript) want = transcript_parse(expected);
    g_autoptr(transcript) got = transcript_parse(printed);
    g_autoptr(GArray) marks = compare_transcripts(want, got, RUN_ENDED, &rules);
    GString *letters = g_string_new(NULL);
    for (guint i = 0; i < marks->len; i++)
        g_string_append_c(letters, "rwes"[g_array_index(marks, line_mark, i).verdict]);
    return g_string_free(letters, FALSE);
}

static const struct {
    leniency rules;
    const char *expected, *printed, *marks;
} pairs[] = {
    {{0}, "0\n1\n0\n", "1\n1\n0\n", "wrr"},
    {{0}, "a\nb\nc\na\n", "x\nb\nc\na\n", "wrrr"},
    {{0}, "a\nb\nc\n", "a\nc\n", "rwr"},
    {{0}, "a\nb\n", "a\nx\ny\nb\n", "rer"},
    {{0}, "one\ntwo\nthree\n", "onr two\nthree\n", "wrr"},
    {{COMPARE_WORDS}, "a b\nc\n", " a\nb  c", "rr"},
    {{COMPARE_WORDS}, "a b\n", "ab\n", "w"},
    {{COMPARE_WORDS}, "x = -0.00\n", "x = 0.00", "r"},
    {{COMPARE_WORDS}, "x = -0.00\n", "x = 0", "w"},
    {{.ignore_case = true}, "Åsa wins\n", "åSA WINS\n", "r"},
    {{.ignore_case = true}, "Åsa wins\n", "Asa wins\n", "w"},
    {{.ignore_case = true}, "a b\n", "A  B\n", "rs"},
    {{.any_order = true}, "a\nb\nb\n", "b\na\nb\n", "rrr"},
    {{.any_order = true}, "a\nb\nb\n", "a\na\nb\n", "rrw"},
    {{.any_order = true}, "a\n", "b\na\n", "re"},
    {{.tolerance = 1e-6}, "pi 3.14159265\n", "pi 3.141593\n", "r"},
    {{.tolerance = 1e-6}, "pi 3.14159265\n", "pi 3.1416\n", "w"},
    {{.tolerance = 0.01}, "1000\n", "1.005e3\n", "r"},
    {{.tolerance = 0.01}, "1000\n", "1001\n", "w"},
    {{.tolerance = 0.01}, "+07\n", "7\n", "r"},
    {{.tolerance = 0.01}, "18446744073709551615\n", "18446744073709551614\n", "w"},
    {{.tolerance = 0.01}, "1000\n", "nan\n", "w"},
    {{.tolerance = 0.01}, "nan\n", "-nan\n", "r"},
    {{.tolerance = 0.01}, "1e999\n", "2.5\n", "w"},
    {{.tolerance = 0.01}, "2.5\n", "inf\n", "w"},
    {{.tolerance = 0.01}, "inf\n", "-inf\n", "w"},
    {{.tolerance = 0.01}, "inf\n", "1e999\n", "r"},
    {{COMPARE_PATTERNS}, "^4$\n[Dd]one\n", "x\n4\nall done\n", "rr"},
    {{COMPARE_PATTERNS}, "^4$\n[Dd]one\n", "Done\n4\n", "rw"},
    {{COMPARE_PATTERNS, .any_order = true}, "^4$\n[Dd]one\n", "Done\n4\n", "rr"},
};

START_TEST(each_rule_is_as_the_manual_says)
{
    g_autofree char *marks = marks_for(pairs[_i].expected, pairs[_i].printed, pairs[_i].rules);
    ck_assert_str_eq(marks, pairs[_i].marks);
}
END_TEST

enum { LINES = 5 };

static bool can_pair(int (*want)[2], int (*got)[2], int line, unsigned taken)
{
    for (int other = 0; line < LINES && other < LINES; other++)
        if (!(taken >> other & 1) && abs(want[line][0] - got[other][0]) <= 1 &&
            abs(want[line][1] - got[other][1]) <= 1 &&
            can_pair(want, got, line + 1, taken | 1U << other))
            return true;
    return line == LINES;
}

START_TEST(lines_in_any_order_pair_up_whenever_they_can)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int paired = 0;
    for (int round = 0; round < 2000; round++) {
        int tenths[2][LINES][2];
        g_autoptr(GString) want = g_string_new(NULL);
        g_autoptr(GString) got = g_string_new(NULL);
        for (int i = 0; i < 2 * LINES; i++) {
            int *line = tenths[i / LINES][i % LINES];
            line[0] = g_rand_int_range(random, 0, 4);
            line[1] = g_rand_int_range(random, 0, 4);
            g_string_append_printf(i < LINES ? want : got, "0.%d 0.%d\n", line[0], line[1]);
        }
        g_autofree char *marks =
            marks_for(want->str, got->str, (leniency){.any_order = true, .tolerance = 0.1});
        bool can = can_pair(tenths[0], tenths[1], 0, 0);
        ck_assert_int_eq(g_str_equal(marks, "rrrrr"), can);
        paired += can;
    }
    ck_assert(paired > 200 && paired < 1800);
}
END_TEST

static const leniency every_rule[] = {
    {0}, {COMPARE_WORDS}, {.any_order = true}, {.tolerance = 0.1}, {COMPARE_PATTERNS}};

START_TEST(each_of_many_lines_gets_its_own_mark)
{
    g_autoptr(GString) want = g_string_new(NULL);
    g_autoptr(GString) got = g_string_new(NULL);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 0; i < 30000; i++) {
        bool is_right = i < 3 || (i % 1000 == 0 && every_rule[_i].compare != COMPARE_PATTERNS);
        g_string_append_printf(want, "row %d yes\n", i);
        g_string_append_printf(got, "row %d %s\n", i, is_right ? "yes" : "no");
        g_string_append_c(expected, is_right ? 'r' : 'w');
    }
    g_autofree char *marks = marks_for(want->str, got->str, every_rule[_i]);
    ck_assert(g_str_equal(marks, expected->str));
}
END_TEST

void add_match_tests(TCase *tests)
{
    ADD_TABLE(tests, each_rule_is_as_the_manual_says, pairs);
    tcase_add_test(tests, lines_in_any_order_pair_up_whenever_they_can);
    ADD_TABLE(tests, each_of_many_lines_gets_its_own_mark, every_rule);
}
