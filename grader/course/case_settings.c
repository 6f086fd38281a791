#include "course/case_settings.h"

#include "course/kinds.h"

#include <string.h>

void case_settings_read_limits(ini *file, case_settings *settings)
{
    if (ini_has(file, "time"))
        settings->seconds = ini_take_number(file, "time", 0.1, 600);
    if (ini_has(file, "memory"))
        settings->megabytes = ini_take_number(file, "memory", 16, 4096);
}

static void read_tolerance(ini *file, leniency *rules)
{
    bool is_absolute = ini_has(file, "absolute_tolerance");
    if (is_absolute && ini_has(file, "tolerance"))
        ini_reject(file, "tolerance", "give either this or absolute_tolerance");
    if (!is_absolute && !ini_has(file, "tolerance"))
        return;
    rules->is_absolute = is_absolute;
    rules->tolerance =
        ini_take_number(file, is_absolute ? "absolute_tolerance" : "tolerance", 0, 1e9);
}

void case_settings_read_comparison(ini *file, const assignment *task, case_settings *settings,
                                   bool has_prompts)
{
    static const char *const comparisons[] = {"exact", "words", "patterns", "lines", NULL};
    g_auto(GStrv) checker = kinds_take_files(file, task, "checker", false);
    if (*checker || ini_has(file, "compare"))
        settings->checker = g_strdup(*checker);
    /* With a checker, the keys below would have no effect. */
    if (settings->checker)
        return;
    leniency *rules = &settings->rules;
    if (ini_has(file, "compare"))
        rules->compare = ini_take_word(file, "compare", comparisons, false);
    rules->ignore_case = ini_take_flag(file, "ignore_case", rules->ignore_case);
    rules->any_order = ini_take_flag(file, "any_order", rules->any_order);
    if (rules->compare == COMPARE_PATTERNS)
        rules->tolerance = 0;
    else
        read_tolerance(file, rules);
    if (has_prompts && ini_has(file, "prompts"))
        rules->free_prompts =
            ini_take_word(file, "prompts", (const char *[]){"exact", "free", NULL}, false);
}

void case_settings_read_file(assignment *task, test_case *trial, const char *path, bool has_prompts)
{
    g_autoptr(ini) file = ini_open(path, NULL);
    for (char **section = file->sections; *section; section++) {
        file->section = *section;
        if (strcmp(*section, "case") != 0)
            ini_reject(file, "heading", "use [case]");
        trial->title = ini_take(file, "title", false);
        if (ini_has(file, "weight"))
            trial->weight = ini_take_number(file, "weight", 0, 1e6);
        case_settings_read_limits(file, &trial->settings);
        case_settings_read_comparison(file, task, &trial->settings, has_prompts);
        ini_end_section(file);
    }
    if (file->problem)
        assignment_reject(task, "%s", file->problem);
}
