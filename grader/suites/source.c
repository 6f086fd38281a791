/* The checks that read the student's code. */
#include "suites/suites.h"

#include "compile/outline.h"
#include "compile/tokens.h"
#include "compile/toolchain.h"

#include <string.h>

static void read_operators(ini *file, G_GNUC_UNUSED const assignment *task, rubric_check *check)
{
    check->requires = ini_take_list(file, "operators", true);
    for (char **word = check->requires; *word; word++)
        if (!text_matches("^([-+*/%&|^<>=!]=?|&&|\\|\\||\\+\\+|--|<<|>>|[~?:\\[.]|sizeof)$", *word))
            ini_reject(file, "operators",
                       "%s is not an operator. For a keyword or a function, use kind = source",
                       *word);
}

static bool uses_operators(const build *made, char **operators)
{
    const char *source = made->space->work->source->str;
    g_autoptr(GString) text = g_string_new("# 1 \"" SOURCE_NAME "\"\n");
    /* Without such lines the preprocessor, which takes a while, could remove nothing. */
    if (!text_matches("#\\s*(if|line|\\d|include\\s*\"|define\\s+(\\w+\\(|if))", source) &&
        tokens_if_uses(g_string_append(text, source)->str, operators))
        return true;
    g_string_truncate(text, 0);
    EACH (char, name, made->sources) {
        g_autoptr(GPtrArray) command = build_command(made);
        command_add(command, "-E", "-w", name, NULL);
        g_autoptr(sandbox_outcome) outcome = workspace_run_tool(made->space, command);
        g_string_append(text, outcome->output->str);
    }
    return tokens_if_uses(text->str, operators);
}

static void judge_operators(ledger *marks, const rubric_check *check)
{
    tally *entry = ledger_tally(marks, check);
    g_autofree char *operators = g_strjoinv("  ", check->requires);
    tally_mark(entry, MARK_RIGHT);
    if (!uses_operators(marks->made, check->requires))
        ledger_charge(marks, entry,
                      finding_new(CAUSE_MISSING_CONSTRUCT,
                                  "No if or else if condition uses any of:  %s\nLoop conditions, "
                                  "comments and strings do not count, and != is another operator.",
                                  operators),
                      false);
}

static void read_rules(ini *file, G_GNUC_UNUSED const assignment *task, rubric_check *check)
{
    check->requires = ini_take_list(file, "requires", false);
    check->forbids = ini_take_list(file, "forbids", false);
    if (!*check->requires && !*check->forbids)
        ini_reject(file, "requires", "give this key, or forbids");
    for (int forbids = 0; forbids < 2; forbids++)
        for (char **word = forbids ? check->forbids : check->requires; *word; word++)
            if (!text_matches("^[A-Za-z_]\\w*$", *word) ||
                text_matches("^(array|global|recursive|loops?)$", *word))
                ini_reject(file, forbids ? "forbids" : "requires",
                           "%s is not a function's name, a keyword, recursion, arrays or globals",
                           *word);
}

static char *describe(const char *what)
{
    if (text_matches("^(recursion|arrays|globals)$", what))
        return g_strdup(*what == 'r'   ? "recursion"
                        : *what == 'a' ? "an array"
                                       : "a global variable");
    return g_strconcat(outline_is_keyword(what) ? "the keyword " : "the function ", what, NULL);
}

static finding *find_breach(const build *made, const source_outline *outline, const char *what,
                            bool is_required)
{
    sighting seen = outline_find(outline, what, is_required);
    g_autofree char *name = seen.name;
    g_autofree char *file = seen.file;
    g_autofree char *thing = describe(what);
    if (seen.found == is_required)
        return NULL;
    if (is_required)
        return finding_new(CAUSE_MISSING_CONSTRUCT,
                           "The handout asks you to use %s, and your code does not. Comments and "
                           "strings do not count.",
                           thing);
    finding *found = finding_new(CAUSE_FORBIDDEN_CONSTRUCT,
                                 "The handout asks you not to use %s, and your code does%s%s.",
                                 thing, name ? ": " : "", name ? name : "");
    found->file = g_steal_pointer(&file);
    found->line = seen.line;
    workspace_quote(made->space, found);
    return found;
}

static void judge_rules(ledger *marks, const rubric_check *check)
{
    tally *entry = ledger_tally(marks, check);
    g_autoptr(source_outline) outline = outline_new(marks->made);
    if (g_strv_contains((const char *const *)check->requires, "do"))
        outline_allow_do_loops(outline);
    tally_mark(entry, MARK_RIGHT);
    for (int is_required = 0; is_required < 2; is_required++)
        for (char **what = is_required ? check->requires : check->forbids; *what; what++) {
            finding *breach = find_breach(marks->made, outline, *what, is_required);
            if (breach)
                ledger_charge(marks, entry, breach, false);
        }
}

const check_kind operator_check = {
    .name = "operator", .repeats = true, .read = read_operators, .judge = judge_operators};
const check_kind source_check = {
    .name = "source", .repeats = true, .read = read_rules, .judge = judge_rules};
