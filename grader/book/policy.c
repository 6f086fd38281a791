#include "book/policy.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/ini.h"
#include "base/time.h"

static rules read_section(ini *file)
{
    static const char *const ways[] = {"newest", "best", NULL};
    g_autofree char *due = ini_take(file, "due", false);
    g_autofree char *penalty = ini_take(file, "late_penalty", false);
    rules read = {.given = true,
                  .due = due ? time_parse(due) : 0,
                  .late_penalty =
                      penalty ? g_ascii_strtod(g_strdelimit(penalty, ",", '.'), NULL) : 0,
                  .best_counts = ini_take_word(file, "counts", ways, false),
                  .column = ini_take(file, "column", false)};
    if (due && !read.due)
        ini_reject(file, "due", TIME_ADVICE ", not \"%s\"", due);
    if (penalty && (!text_matches("^\\d+(\\.\\d+)? *%?$", penalty) || read.late_penalty > 100))
        ini_reject(file, "late_penalty", "give a percentage from 0 to 100");
    ini_end_section(file);
    return read;
}

static void apply(term *state, ini *file)
{
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    EACH (homework, due, state->homeworks) {
        g_free(due->policy.column);
        due->policy = (rules){0};
    }
    for (char **section = file->sections; *section; section++) {
        file->section = *section;
        g_autofree char *id = g_strstrip(g_strdup(*section));
        homework *due = term_homework(state, id);
        if (!due || g_ptr_array_find(seen, due, NULL)) {
            ini_reject(file, "heading",
                       due ? "this assignment is there twice" : "there is no such assignment");
            continue;
        }
        due->policy = read_section(file);
        g_ptr_array_add(seen, due);
    }
}

void policy_give(term *state, const char *path)
{
    g_autoptr(ini) file = ini_open(path, NULL);
    g_autoptr(GPtrArray) had_rules = g_ptr_array_new();
    EACH (homework, due, state->homeworks)
        if (due->policy.given)
            g_ptr_array_add(had_rules, due);
    apply(state, file);
    if (file->problem)
        fatal("%s", file->problem);
    EACH (homework, due, had_rules)
        if (!due->policy.given)
            strings_add(state->notices,
                        "The new policy has no [%s], so that assignment has no rules now.",
                        due->id);
    g_autoptr(GString) text = files_read(path);
    book_remember(state->book, "policy", text->str);
}

void policy_recall(term *state)
{
    /* It was right when it was given, but may name an assignment that this run does not know. */
    g_autoptr(GString) text = g_string_new(book_recall(state->book, "policy"));
    g_autoptr(ini) file = ini_open("the policy", text);
    apply(state, file);
}
