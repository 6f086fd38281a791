#include "course/kinds.h"

#include "base/files.h"

#include <string.h>

char **kinds_take_files(ini *file, const assignment *task, const char *key, bool required)
{
    char **names = ini_take_list(file, key, required);
    for (char **name = names; *name; name++) {
        char *path = files_join(task->folder, *name);
        if (!files_exist(path))
            ini_reject(file, key, "there is no file %s", *name);
        g_free(*name);
        *name = path;
    }
    return names;
}

void kinds_read_cases(ini *file, G_GNUC_UNUSED assignment *task, test_suite *suite)
{
    char **names = ini_take_list(file, "cases", true);
    suite->case_files = g_strdup(*names ? *names : "");
    suite->more_case_files = g_strdupv(names + (*names != NULL));
    g_strfreev(names);
}

void kinds_read_generator(ini *file, test_suite *suite)
{
    g_autofree char *command = ini_take(file, "generator", false);
    g_autofree char *count = ini_take(file, "generated", command);
    if (!command && count)
        ini_reject(file, "generated", "it needs a generator, the command that prints an input");
    if (!command)
        return;
    if (!g_shell_parse_argv(command, NULL, &suite->generator, NULL))
        ini_reject(file, "generator", "give a command, with any quotation marks closed");
    if (!text_matches("^\\d{1,4}$", count))
        ini_reject(file, "generated", "give how many cases to keep, from 0 to 9999");
    suite->generated = (guint)g_ascii_strtoull(count, NULL, 10);
    if (!text_matches("^[^*?]*\\*[^*?/]*$", suite->case_files))
        ini_reject(file, "cases", "with a generator, it needs one *, for the new cases' names");
}

static void read_output(ini *file, assignment *task, rubric_check *check)
{
    g_autofree char *suite_id = ini_take(file, "suite", task->suites->len != 1);
    EACH (test_suite, suite, task->suites)
        if ((!suite_id || strcmp(suite->id, suite_id) == 0) && suite->kind->has_lines)
            check->suite = suite;
    if (!check->suite)
        ini_reject(file, "suite",
                   "name one console, batch, command, unit or driver suite above this check");
    g_autofree char *lines = ini_take(file, "lines", false);
    g_autofree char *error = NULL;
    check->lines = lines ? pattern_new(lines, false, &error) : NULL;
    if (error)
        ini_reject(file, "lines", "%s", error);
}

static void read_manual(ini *file, G_GNUC_UNUSED assignment *task, rubric_check *check)
{
    g_auto(GStrv) names = ini_take_list(file, "files", false);
    for (char **name = names; *name; name++) {
        g_ptr_array_add(check->files, g_ascii_strdown(*name, -1));
        strings_add(check->shown_files, "%s", *name);
    }
    double total = 0;
    for (char key[] = "item1"; key[4] <= '9'; key[4]++) {
        g_autofree char *value = ini_take(file, key, false);
        g_auto(GStrv) parts =
            value ? text_match("^(\\d{1,4}(?:\\.\\d{1,2})?):? +(.+?)\\.?$", value) : NULL;
        if (value && !parts)
            ini_reject(file, key,
                       "give its points and then its words, as in 0.5 The names are clear");
        if (!parts)
            continue;
        rubric_item item = {g_ascii_strtod(parts[1], NULL), g_strdup(parts[2])};
        g_ptr_array_add(check->items, g_memdup2(&item, sizeof item));
        total += item.points;
    }
    if (check->items->len > 0 && ABS(total - check->points) > 0.001)
        ini_reject(file, "points", "its items add up to %g", total);
}

const check_kind output_check = {.name = "output", .repeats = true, .read = read_output};
const check_kind spacing_check = {.name = "spacing"};
const check_kind clean_run_check = {.name = "clean-run"};
const check_kind leaks_check = {.name = "leaks"};
const check_kind manual_check = {.name = "manual", .repeats = true, .read = read_manual};
