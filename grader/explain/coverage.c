#include "explain/coverage.h"

#include "base/files.h"
#include "toolchain/toolchain.h"

static void clear_count(void *item)
{
    g_free(((line_count *)item)->file);
}

GArray *coverage_count(const build *made)
{
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(line_count));
    g_array_set_clear_func(counts, clear_count);
    g_autoptr(GPtrArray) gcov = toolchain_tool("gcov");
    g_autoptr(GPtrArray) names = files_list(made->space->folder);
    command_add(gcov, "--stdout", NULL);
    guint bare = gcov->len;
    EACH (char, name, names)
        command_add(gcov, g_str_has_suffix(name, ".gcda") ? name : NULL, NULL);
    if (gcov->len == bare)
        return counts;
    g_autoptr(sandbox_outcome) listing = workspace_run_tool(made->space, gcov);
    g_auto(GStrv) lines = text_lines(listing->output->str);
    g_autofree char *file = NULL;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) source = text_match("^ +-: +0:Source:(.*)", *line);
        g_auto(GStrv) parts = text_match("^ *(\\d+|#####)\\*?: *(\\d{1,9}):", *line);
        if (source)
            text_set(&file, workspace_source(made->space, source[1]) ? source[1] : NULL);
        if (parts && file)
            g_array_append_vals(counts,
                                &(line_count){g_strdup(file),
                                              (int)g_ascii_strtoll(parts[2], NULL, 10),
                                              g_ascii_strtoull(parts[1], NULL, 10)},
                                1);
    }
    return counts;
}
