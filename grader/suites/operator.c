/* The check that an `if` condition uses one of some operators. */
#include "suites/suites.h"

#include "compile/tokens.h"

static void read_operators(ini *file, G_GNUC_UNUSED const assignment *task, rubric_check *check)
{
    check->words = ini_take_list(file, "operators", true);
}

static void judge_operators(ledger *marks, const rubric_check *check)
{
    tally *entry = ledger_tally(marks, check);
    g_autofree char *operators = g_strjoinv("  ", check->words);
    tally_mark(entry, MARK_RIGHT);
    if (!tokens_if_uses(marks->space->preprocessed, check->words))
        ledger_charge(marks, entry,
                      finding_new(CAUSE_MISSING_CONSTRUCT,
                                  "No if or else if condition uses any of:  %s\nLoop conditions, "
                                  "comments and strings do not count, and != is another operator.",
                                  operators),
                      false);
}

const check_kind operator_check = {
    .name = "operator", .repeats = true, .read = read_operators, .judge = judge_operators};
