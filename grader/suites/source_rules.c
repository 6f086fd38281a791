/* The checks that read the student's code. */
#include "suites/suites.h"

#include "compile/preprocess.h"
#include "syntax/constructs.h"
#include "toolchain/provided_files.h"
#include "toolchain/toolchain.h"

#include <string.h>

static void read_operators(ini *file, G_GNUC_UNUSED assignment *task, rubric_check *check)
{
    check->requires = ini_take_list(file, "operators", true);
    for (char **word = check->requires; *word; word++)
        if (!text_matches("^([-+*/%&|^<>=!]=?|&&|\\|\\||\\+\\+|--|<<|>>|[~?:\\[.]|sizeof)$", *word))
            ini_reject(file, "operators",
                       "%s is not an operator. For a keyword or a function, use kind = source",
                       *word);
}

static void add_names_in(GPtrArray *names, const char *path)
{
    g_autoptr(GString) text = provided_with_headers(path);
    g_autoptr(token_list) tokens = tokens_scan(text->str);
    for (const token *next = tokens->at; next->kind; next++)
        if (next->kind == TOKEN_NAME && !token_is(next, "main"))
            command_add(names, token_is(next, "__real_main") ? "main" : next->text, NULL);
}

/* What the tests can call: main, or whatever the course's own code names. */
static GPtrArray *entry_points(const assignment *task)
{
    GPtrArray *names = strings_new();
    command_add(names, task->defines, NULL);
    for (char **path = task->provided; *path; path++)
        add_names_in(names, *path);
    EACH (test_suite, suite, task->suites) {
        command_add(names, suite->kind->has_main ? "main" : NULL, NULL);
        for (char **path = suite->drivers; path && *path; path++)
            add_names_in(names, *path);
        if (suite->tests)
            add_names_in(names, suite->tests);
    }
    return names;
}

bool source_can_be_judged(scoresheet *sheet, const rubric_check *check)
{
    tally *entry = scoresheet_tally(sheet, check);
    EACH (syntax_tree, tree, sheet->made->trees)
        if (tree->outcome != TREE_READ && !entry->unjudged)
            entry->unjudged = g_strdup_printf(
                "gcc accepts line %d, but the grader could not read it, so this was not "
                "checked. That costs nothing.",
                tree->stopped_at->line);
    entry->for_review = entry->unjudged;
    if (entry->unjudged)
        scoresheet_count(sheet, check, MARK_RIGHT, NULL);
    return !entry->unjudged;
}

static void judge_operators(scoresheet *sheet, const rubric_check *check)
{
    if (!source_can_be_judged(sheet, check))
        return;
    g_autofree char *operators = g_strjoinv("  ", check->requires);
    g_autoptr(GPtrArray) entries = entry_points(sheet->task);
    g_autoptr(reach) reached = reach_new(sheet->made->trees, entries);
    finding *breach =
        constructs_if_uses(reached, check->requires)
            ? NULL
            : finding_new(CAUSE_MISSING_CONSTRUCT,
                          "No if or else if condition uses any of:  %s\nLoop conditions, "
                          "comments, strings and code that never runs do not count, and != "
                          "is another operator.",
                          operators);
    scoresheet_count(sheet, check, breach ? MARK_WRONG : MARK_RIGHT, breach);
}

static void read_rules(ini *file, G_GNUC_UNUSED assignment *task, rubric_check *check)
{
    check->requires = ini_take_list(file, "requires", false);
    check->forbids = ini_take_list(file, "forbids", false);
    check->within = ini_take_list(file, "in", false);
    for (char **name = check->within; *name; name++)
        if (!text_matches("^[A-Za-z_]\\w*$", *name) || constructs_is_keyword(*name))
            ini_reject(file, "in", "%s is not a function's name", *name);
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
    return g_strconcat(constructs_is_keyword(what) ? "the keyword " : "the function ", what, NULL);
}

static finding *find_breach(const build *made, const reach *reached, const rubric_check *check,
                            const char *what, bool is_required)
{
    bool wants_do = g_strv_contains((const char *const *)check->requires, "do");
    construct seen = constructs_find(reached, what, is_required, !wants_do);
    g_autofree char *thing = describe(what);
    g_autofree char *functions = g_strjoinv(" or ", check->within);
    g_autofree char *where =
        *functions ? g_strdup_printf(" in %s, or in what that calls", functions) : g_strdup("");
    if ((seen.place != NULL) == is_required)
        return NULL;
    if (is_required)
        return finding_new(CAUSE_MISSING_CONSTRUCT,
                           "The handout asks you to use %s%s, and your code does not. Comments, "
                           "strings and code that never runs do not count.",
                           thing, where);
    g_autofree char *name = text_brief(seen.name ? seen.name : "", 80);
    finding *found = finding_new(CAUSE_FORBIDDEN_CONSTRUCT,
                                 "The handout asks you not to use %s%s, and your code does%s%s.",
                                 thing, where, *name ? ": " : "", name);
    found->file = g_strdup(seen.place->file);
    found->line = seen.place->line;
    workspace_quote(made->space, found);
    return found;
}

/* The trees to judge a rule on. A name in the rule may be a macro of the library's, which
 * preprocessing removes. A file that uses one is parsed again with the macro marked. Those new
 * trees are added to `marked`, which owns them. */
static GPtrArray *trees_for(const build *made, const rubric_check *check, GPtrArray *marked)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (int forbids = 0; forbids < 2; forbids++)
        for (char **word = forbids ? check->forbids : check->requires; *word; word++)
            command_add(names, constructs_may_be_macro(*word) ? *word : NULL, NULL);
    GPtrArray *trees = g_ptr_array_new();
    for (guint i = 0; i < made->trees->len; i++) {
        g_autoptr(GPtrArray) command = build_preprocessor(made, made->sources->pdata[i]);
        syntax_tree *tree =
            names->len ? preprocess_marking(made->space, command, made->sources->pdata[i], names)
                       : NULL;
        if (tree)
            g_ptr_array_add(marked, tree);
        g_ptr_array_add(trees, tree && tree->outcome == TREE_READ ? tree : made->trees->pdata[i]);
    }
    return trees;
}

static void judge_rules(scoresheet *sheet, const rubric_check *check)
{
    if (!source_can_be_judged(sheet, check))
        return;
    g_autoptr(GPtrArray) marked = g_ptr_array_new_with_free_func((GDestroyNotify)tree_free);
    g_autoptr(GPtrArray) trees = trees_for(sheet->made, check, marked);
    g_autoptr(GPtrArray) entries = *check->within ? strings_new() : entry_points(sheet->task);
    for (char **name = check->within; *name; name++)
        command_add(entries, *name, NULL);
    g_autoptr(reach) reached = reach_new(trees, entries);
    /* A global variable is there whether or not any code uses it. */
    g_autoptr(reach) all = reach_new(trees, NULL);
    finding *breach = NULL;
    for (int is_required = 0; is_required < 2; is_required++)
        for (char **what = is_required ? check->requires : check->forbids; *what && !breach;
             what++) {
            bool is_anywhere = !is_required && !*check->within && strcmp(*what, "globals") == 0;
            breach =
                find_breach(sheet->made, is_anywhere ? all : reached, check, *what, is_required);
        }
    scoresheet_count(sheet, check, breach ? MARK_WRONG : MARK_RIGHT, breach);
}

const check_kind operator_check = {
    .name = "operator", .repeats = true, .read = read_operators, .judge = judge_operators};
const check_kind source_check = {
    .name = "source", .repeats = true, .read = read_rules, .judge = judge_rules};
