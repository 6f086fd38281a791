#include "unit/unit.h"

#include "explain/compare.h"
#include "suites/student_chosen_text.h"

static const char expected[] = "Hi\nName: {{Ann}}\nAge: {{7}}\nAnn: 7\nBye\n";

/* A letter for each mark: right, wrong, extra, spacing or unreached; in capitals if it was cut off.
 */
static const struct {
    const char *printed;
    run_end end;
    const char *marks;
} runs[] = {
    {"Hi\nName: {{Ann}}\nAge: {{7}}\nAnn: 7\nBye", RUN_ENDED, "rrrrr"},
    {"Hi Name:{{Ann}}\nAge: {{7}}\nAnn: 7\nBye\n", RUN_ENDED, "rrsrrr"},
    {"Hi\nName: {{Ann}}\nAge: {{7}}\nAnn: 7\nBye\n\n", RUN_ENDED, "rrrrrs"},
    {"Hi\nNmae: {{Ann}}\nAge: {{7}}\nAnn: 7\nBye\n", RUN_ENDED, "rwrrr"},
    {"Hi\nName: {{Ann}}\nAge: {{7}}\nAnn: 71\nBye\n", RUN_ENDED, "rrrwr"},
    {"Hi\nName: {{Ann}}\nAge: {{7}}\nAnn: 7\nOh\nBye\n", RUN_ENDED, "rrrrer"},
    {"Hi\nAge: {{Ann}}\nName: {{7}}\n7: Ann\nBye\n", RUN_ENDED, "rwuur"},
    {"Hi\nName: {{Ann}}\nAge: ", RUN_ENDED, "rrreuu"},
    {"Hi\nName: {{Ann}}\nAg", RUN_CUT_SHORT, "rrWUU"},
    {"Hi\nName: {{Ann}}\nAge: {{7}}\nAnn: 7\nBye\n", RUN_WANTS_INPUT, "rrrrre"},
};

START_TEST(each_slip_is_marked_once)
{
    g_autoptr(transcript) want = transcript_parse(expected);
    g_autoptr(transcript) got = transcript_parse(runs[_i].printed);
    g_autoptr(GArray) marks = compare_transcripts(want, got, runs[_i].end, &(leniency){0});
    g_autoptr(GString) letters = g_string_new(NULL);
    for (guint i = 0; i < marks->len; i++)
        g_string_append_c(letters, (g_array_index(marks, line_mark, i).is_cut_off
                                        ? "RWESU"
                                        : "rwesu")[g_array_index(marks, line_mark, i).verdict]);
    ck_assert_str_eq(letters->str, runs[_i].marks);
}
END_TEST

/* Each name starts and ends with the character, where white space would be dropped. */
START_TEST(a_name_of_any_characters_is_learnt_whole)
{
    const assignment task = {.choices = (char *[]){"Ann", NULL}};
    g_autoptr(transcript) sample = transcript_parse("A: Ann\nVote: ");
    g_autoptr(GPtrArray) chosen = chosen_text_new(&task);
    g_autoptr(transcript) got = transcript_new();
    for (gunichar character = 0x80; character <= 0x10ffff; character++) {
        if (!g_unichar_validate(character))
            continue;
        char letter[7] = "";
        g_unichar_to_utf8(character, letter);
        g_autofree char *name = g_strconcat(letter, " ", letter, NULL);
        g_string_printf(got->text, "A: %s\nVote: ", name);
        chosen_text_learn(&task, chosen, sample, got);
        g_autofree char *learnt = g_steal_pointer(&chosen->pdata[0]);
        if (g_strcmp0(learnt, name) != 0 || !text_matches("^.+$", letter))
            ck_abort_msg("U+%04X", character);
    }
}
END_TEST

void add_compare_tests(TCase *tests)
{
    tcase_add_test(tests, a_name_of_any_characters_is_learnt_whole);
    ADD_TABLE(tests, each_slip_is_marked_once, runs);
}
