#include "course/mistakes_to_catch.h"

#include "base/files.h"

#include <string.h>

GPtrArray *mistakes_list(const assignment *task)
{
    g_autofree char *folder = assignment_area(task, "reference/mistakes");
    g_autoptr(GPtrArray) names = files_list(folder);
    GPtrArray *paths = strings_new();
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        if (text_matches("^\\w", name) && (g_str_has_suffix(name, ".c") || files_is_folder(path)))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

/* The comment that has "Caught by:", be it a block or a run of lines. Failing that, the opening
 * comment of a mistake that is a single file. Or NULL. */
static char *find_comment(const char *path, bool is_within)
{
    g_autoptr(GString) bytes = files_try_read(path, G_MAXSIZE);
    g_autofree char *text = text_plain(bytes ? bytes->str : "");
    g_auto(GStrv) found =
        text_match("(?s)/\\*(?:(?!\\*/).)*Caught by:.*?\\*/|"
                   "(?m-s)(?:^ *(?://|# ).*\\n)*^.*Caught by:.*\\n?(?:^ *(?://|# ).*\\n)*",
                   text);
    g_auto(GStrv) first = text_match("(?s)\\A\\s*(/\\*.*?\\*/|(?-s)(?://.*\\n)+)", text);
    char *comment = g_strdup(found ? found[0] : first && !is_within ? first[1] : NULL);
    g_autoptr(GPtrArray) names = files_list(path);
    EACH (char, name, names) {
        g_autofree char *child = files_join(path, name);
        comment = comment ? comment : find_comment(child, true);
    }
    return comment;
}

mistake_note *mistakes_read_note(const char *path)
{
    g_autofree char *comment = find_comment(path, false);
    g_auto(GStrv) caught = text_match("Caught by: *([\\w.-]+), *([a-z-]+)", comment ? comment : "");
    g_auto(GStrv) score = text_match("Score: *(\\d+(?:\\.\\d+)?)", comment ? comment : "");
    g_auto(GStrv) lines = text_lines(comment ? comment : "");
    g_autoptr(GPtrArray) words = strings_new();
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) said = text_match(
            "^[\\s/*#]*(?:Made-up mistake: *)?(.*?)\\s*(Caught by:|Score:|\\*/|$)", *line);
        if (said && *said[1])
            strings_add(words, "%s", said[1]);
    }
    mistake_note note = {caught ? g_strdup(caught[1]) : NULL, caught ? g_strdup(caught[2]) : NULL,
                         score ? g_strdup(score[1]) : NULL, strings_join(words, " ")};
    return g_memdup2(&note, sizeof note);
}

void mistake_note_free(mistake_note *note)
{
    g_free(note->check);
    g_free(note->cause);
    g_free(note->score);
    g_free(note->words);
    g_free(note);
}
