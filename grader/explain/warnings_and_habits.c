#include "explain/warnings_and_habits.h"

#include "explain/advice.h"

enum { MOST_TOLD = 4, MOST_READ = 200, LONGEST_MESSAGE = 200 };

typedef struct {
    char *place, *text;
    char *kind;          /* warnings of one kind say the same thing */
    check_result *check; /* the check that the warning bears on, or NULL */
} warning;

static void warning_free(warning *told)
{
    g_free(told->place);
    g_free(told->text);
    g_free(told->kind);
    g_free(told);
}

static bool names_line(const check_result *check, const finding *place)
{
    EACH (suspect_line, suspect, check->suspects)
        if (suspect->line == place->line && g_strcmp0(suspect->file, place->file) == 0)
            return true;
    return check->line == place->line && g_strcmp0(check->file, place->file) == 0;
}

/* The failed check that a warning or a habit on this line bears on, or NULL. `entry` may be NULL.
 * The message of a hidden case's check is left as it is. */
static check_result *check_explained(const build *made, result *graded, const advice *entry,
                                     const char *file, int line)
{
    g_autoptr(finding) place = finding_new(NULL, "%s", "");
    place->file = g_strdup(file);
    place->line = line;
    workspace_quote(made->space, place);
    bool can_explain = entry && entry->kind != ADVICE_HARMLESS;
    EACH (check_result, check, graded->checks)
        if (check_failed_by(check, CAUSE_COMPILE_ERROR) ||
            (can_explain && check->status == STATUS_FAIL && !check->detail &&
             names_line(check, place)))
            return check;
    return NULL;
}

static void tell(result *graded, check_result *check, const char *text)
{
    if (check) {
        g_autofree char *so_far = check->message;
        check->message = g_strconcat(so_far, "\n", text, NULL);
    } else {
        strings_add(graded->notes, "%s", text);
    }
}

/* `from` is the start of a line of the compiler's. NULL unless that is a warning worth telling. */
static warning *read_warning(const build *made, result *graded, const char *from)
{
    g_auto(GStrv) parts =
        text_match("^(([^:\\n]+):(\\d{1,9})):\\d+: warning: ((.*?)[.?]*(?: \\[-W.*)?)(?m)$", from);
    const char *source = parts ? workspace_source(made->space, parts[2]) : NULL;
    if (!source)
        return NULL;
    int line = (int)g_ascii_strtoll(parts[3], NULL, 10);
    g_autofree char *help = NULL;
    const advice *entry =
        advice_for_message(from + strlen(parts[0]) - strlen(parts[4]), source, line, &help);
    if (entry && (entry->kind == ADVICE_SILENT ||
                  (entry->kind == ADVICE_DOUBT && !result_first_failure(graded))))
        return NULL;
    g_autofree char *words = text_brief(parts[5], LONGEST_MESSAGE);
    check_result *check = check_explained(made, graded, entry, parts[2], line);
    /* The warning may be the very error that stopped the build, which the check has told
     * already. */
    if (check && (strstr(check->message, words) || (help && strstr(check->message, help))))
        return NULL;
    g_autofree char *file = workspace_shown_name(made->space, parts[2]);
    bool in_source = strcmp(parts[2], SOURCE_NAME) == 0;
    warning *found = g_new(warning, 1);
    *found = (warning){g_strdup(parts[1]), .kind = g_strdup(help ? help : words), .check = check};
    found->text =
        g_strdup_printf("Line %d%s%s: the compiler warns: %s.%s%s", line, in_source ? "" : " of ",
                        in_source ? "" : file, words, help ? " " : "", help ? help : "");
    return found;
}

static int those_of_checks_first(const void *first, const void *second)
{
    return !(*(warning *const *)first)->check - !(*(warning *const *)second)->check;
}

void notes_tell_warnings(const build *made, result *graded)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func((GDestroyNotify)warning_free);
    const char *from = made->warnings->str;
    while (*from && warnings->len < MOST_READ) {
        warning *found = read_warning(made, graded, from);
        if (found)
            g_ptr_array_add(warnings, found);
        from += strcspn(from, "\n");
        from += *from == '\n';
    }
    g_ptr_array_sort(warnings, those_of_checks_first);
    g_autoptr(GPtrArray) places = strings_new();
    g_autoptr(GPtrArray) kinds = strings_new();
    EACH (warning, each, warnings) {
        if (kinds->len == MOST_TOLD || strings_contain(places, each->place))
            continue;
        strings_add(places, "%s", each->place);
        if (strings_contain(kinds, each->kind))
            continue;
        strings_add(kinds, "%s", each->kind);
        tell(graded, each->check, each->text);
    }
}

static bool may_be_at_fault(const advice *entry)
{
    return entry && (entry->kind == ADVICE_FAULT || entry->kind == ADVICE_DOUBT);
}

GPtrArray *warnings_doubted_lines(const build *made)
{
    GPtrArray *places = strings_new();
    const syntax_tree *tree = made->trees->pdata[0];
    g_autoptr(GArray) habits = advice_find_habits(tree->tokens, true);
    for (guint i = 0; i < habits->len; i++)
        if (may_be_at_fault(g_array_index(habits, habit, i).entry))
            strings_add(places, SOURCE_NAME ":%d", g_array_index(habits, habit, i).line);
    const char *from = made->warnings->str;
    for (int read = 0; *from && read < MOST_READ; read++) {
        g_auto(GStrv) parts = text_match("^(([^:\\n]+):(\\d{1,9})):\\d+: warning: ", from);
        const char *source = parts ? workspace_source(made->space, parts[2]) : NULL;
        g_autofree char *help = NULL;
        if (source &&
            may_be_at_fault(advice_for_message(from + strlen(parts[0]), source,
                                               (int)g_ascii_strtoll(parts[3], NULL, 10), &help)))
            strings_add(places, "%s", parts[1]);
        from += strcspn(from, "\n");
        from += *from == '\n';
    }
    return places;
}

void notes_tell_habits(const build *made, bool drops_errors, result *graded)
{
    const syntax_tree *tree = made->trees->pdata[0];
    g_autoptr(GArray) habits = advice_find_habits(tree->tokens, result_first_failure(graded));
    for (guint i = 0; i < habits->len; i++) {
        habit found = g_array_index(habits, habit, i);
        g_autofree char *text = g_strdup_printf("Line %d: %s", found.line, found.entry->words);
        if (found.entry->kind != ADVICE_STDERR || drops_errors)
            tell(graded, check_explained(made, graded, found.entry, SOURCE_NAME, found.line), text);
    }
}
