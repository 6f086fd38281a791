#include "course/compiler_flags.h"

void flags_read(ini *file, assignment *task)
{
    g_autofree char *line = ini_take(file, "flags", false);
    g_auto(GStrv) words = NULL;
    if (line && !g_shell_parse_argv(line, NULL, &words, NULL))
        ini_reject(file, "flags", "a quotation mark is not closed");
    for (char **word = words; word && *word; word++) {
        /* Other lists in a manifest have commas. */
        if (word[1] && g_str_has_suffix(*word, ","))
            (*word)[strlen(*word) - 1] = '\0';
        if (text_matches("^-(std=[\\w:]+|ansi|fcommon|pthread|[DU]\\w.*)$", *word))
            strings_add(task->language_flags, "%s", *word);
        else if (text_matches("^-(W[\\w=+-]+|w|pedantic(-errors)?)$", *word))
            strings_add(task->warning_flags, "%s", *word);
        else if (text_matches("^-l[\\w.+-]+$", *word))
            strings_add(task->link_flags, "%s", *word);
        else if (!text_matches("^-(g|ggdb3?|O0)$", *word))
            ini_reject(file, "flags",
                       "%s is not a standard (-std=), a definition (-D, -U), a warning (-W) or a "
                       "library (-l)",
                       *word);
    }
}
