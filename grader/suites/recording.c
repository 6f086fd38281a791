#include "suites/recording.h"

#include "base/files.h"
#include "compile/handed.h"

#include <string.h>

#define ENDING ".in"

GPtrArray *recording_inputs(const assignment *task, const test_suite *suite)
{
    GPtrArray *paths = strings_new();
    g_autofree char *pattern = files_join(task->folder, suite->case_files);
    g_autofree char *folder = g_path_get_dirname(pattern);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names)
        if (suite->kind == SUITE_CONSOLE && g_str_has_suffix(name, ENDING) &&
            !handed_is_litter(name))
            g_ptr_array_add(paths, files_join(folder, name));
    return paths;
}

char *recording_read_input(const char *input_path)
{
    g_autoptr(GString) bytes = files_read_text(input_path);
    g_autofree char *text = text_plain(bytes->str);
    return g_strconcat(text, *text && !g_str_has_suffix(text, "\n") ? "\n" : "", NULL);
}

char *recording_path(const char *input_path)
{
    return g_strdup_printf("%.*s.txt", (int)(strlen(input_path) - strlen(ENDING)), input_path);
}
