/* Each entry of advice.ini, on its own two programs. RPSKIT_CC chooses the gcc. */
#include "unit/unit.h"

#include "base/files.h"
#include "explain/advice.h"
#include "explain/diagnostics.h"
#include "explain/warnings_and_habits.h"
#include "syntax/expanded_source.h"
#include "toolchain/toolchain.h"

static char *whole_program(const advice *entry, const char *text)
{
    const char *above = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
                        "int main(void)\n{\nint n = 0;\n";
    char *source = entry->is_whole_file ? g_strconcat(text, "\n", NULL)
                                        : g_strconcat(above, text, "\nreturn n;\n}\n", NULL);
    return g_strdelimit(source, "`", '\n');
}

static bool is_submission(G_GNUC_UNUSED const void *context, const char *name)
{
    return strcmp(name, SOURCE_NAME) == 0;
}

static bool has_habit(const advice *entry, const char *expanded)
{
    g_autoptr(token_list) tokens = expanded_scan(expanded, is_submission, NULL);
    g_autoptr(GArray) habits = advice_find_habits(tokens, true);
    for (guint i = 0; i < habits->len; i++)
        if (g_array_index(habits, habit, i).entry == entry)
            return true;
    return false;
}

/* Every warning is made an error, so that one run shows what a strict course's student is told. */
static char *compile(const advice *entry, const char *source, char **errors)
{
    g_autofree char *folder = g_dir_make_tmp("advice-XXXXXX", NULL);
    g_autofree char *path = files_join(folder, SOURCE_NAME);
    g_file_set_contents_full(path, source, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    g_autoptr(GPtrArray) command = strings_new();
    command_add(command, g_getenv("RPSKIT_CC") ? g_getenv("RPSKIT_CC") : "gcc", "-std=gnu17",
                "-fsigned-char", NULL);
    command_add_words(command, build_warning_options);
    command_add_words(command, entry->flags ? entry->flags : "");
    const char *last_step = !entry->message                                 ? "-E"
                            : strstr(entry->message, "undefined reference") ? "-gdwarf-4"
                                                                            : "-S";
    command_add(command, "-Werror", "-fdiagnostics-show-caret", last_step, SOURCE_NAME, NULL);
    char *printed = command_run(command, folder, errors);
    files_remove(folder);
    return printed;
}

/* Returns whether the program does as it should. A near miss must build or get other advice, so
 * that a typing slip in it cannot pass for one. */
static bool holds(const advice *entry, bool is_example)
{
    g_autofree char *source = whole_program(entry, is_example ? entry->example : entry->near_miss);
    g_autofree char *errors = NULL;
    g_autofree char *built = compile(entry, source, &errors);
    g_autoptr(finding) found = built ? NULL : diagnostics_first_error(errors);
    const advice *given = found ? diagnostics_advise(found, errors, source) : NULL;
    if (built && !entry->message && has_habit(entry, built))
        given = entry;
    bool is_right = is_example ? given == entry : given != entry && (built || given);
    if (!is_right)
        g_printerr("[%s] its %s gets %s\n%s", entry->name, is_example ? "example" : "near miss",
                   given ? given->name : "no advice", errors);
    return is_right;
}

static void try_entry(void *entry, void *wrong)
{
    g_atomic_int_add((int *)wrong, !holds(entry, true) + !holds(entry, false));
}

START_TEST(each_explanation_fits_its_example_and_not_its_near_miss)
{
    int wrong = 0;
    g_setenv("LC_ALL", "C", TRUE);
    GThreadPool *pool = g_thread_pool_new(try_entry, &wrong, (int)g_get_num_processors(), 0, NULL);
    EACH (advice, entry, advice_on_messages())
        g_thread_pool_push(pool, entry, NULL);
    EACH (advice, entry, advice_on_habits())
        g_thread_pool_push(pool, entry, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    ck_assert(advice_on_messages()->len > 0 && advice_on_habits()->len > 0);
    ck_assert_int_eq(wrong, 0);
}
END_TEST

void add_explanation_tests(TCase *tests)
{
    tcase_add_test(tests, each_explanation_fits_its_example_and_not_its_near_miss);
}
