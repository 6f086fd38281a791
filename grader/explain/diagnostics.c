#include "explain/diagnostics.h"

#include "base/text.h"
#include "syntax/tokens.h"

#include <string.h>

enum { LONGEST_MESSAGE = 200 };

/* The start of a line of the compiler's own. The code that it quotes is indented. */
#define OWN_LINE "(?m)^(?! )(.*?)"

static void place(finding *found, char **where)
{
    if (!where)
        return;
    found->file = g_strdup(where[1]);
    found->line = (int)CLAMP(g_ascii_strtoll(where[2], NULL, 10), 0, G_MAXINT);
}

static finding *compiler_error(const char *messages)
{
    g_auto(GStrv) error = text_match(OWN_LINE "[Ee]rror: (.*)", messages);
    if (!error || !text_matches(":\\d+:", error[1]))
        return NULL;
    g_autofree char *words = text_brief(error[2], LONGEST_MESSAGE);
    finding *found = finding_new(CAUSE_COMPILE_ERROR, "The file does not compile: %s", words);
    /* An error in a system header is the fault of the line that included it. */
    g_auto(GStrv) where = text_match("^([^/:][^:]*):(\\d+):", error[1]);
    g_auto(GStrv) includer = text_match("from (" SOURCE_NAME "):(\\d+)", messages);
    g_auto(GStrv) header = text_match("([\\w.-]{1,80}):\\d+:", error[1]);
    if (!where && header)
        g_string_append_printf(found->message,
                               "\nThat is inside %s, which is not yours. It may clash with "
                               "something above the line that includes it.",
                               header[1]);
    place(found, where ? where : includer);
    return found;
}

finding *diagnostics_undefined(const char *name)
{
    return finding_new(CAUSE_INTERFACE,
                       "Your file does not define %s.\nSpell it as the handout does, and do "
                       "not make it static or a #define.",
                       name);
}

static finding *linker_error(const char *messages)
{
    g_auto(GStrv) used =
        text_match("(?m)([^:\\s]{1,250}\\.[ch]):(\\d+):.*undefined reference to `(.*)'", messages);
    g_auto(GStrv) wanted = text_match("undefined reference to `(?:__real_)?(.*)'", messages);
    g_auto(GStrv) twice = text_match(
        "(?:([^:\\s]{1,250}\\.[ch]):(\\d+):.*)?multiple definition of `(\\w{1,100})'", messages);
    bool is_courses = !text_matches("own-\\d+\\.o:.*first defined here", messages);
    if (twice && !wanted) {
        finding *found = finding_new(
            CAUSE_COMPILE_ERROR,
            is_courses ? "The files do not link: %s is defined both by you and by the course's own "
                         "code.\nRename yours, make it static, or delete it."
                       : "The files do not link: %s is defined in two of them.\nA header should "
                         "only declare it, and one .c file define it.",
            twice[3]);
        place(found, *twice[1] ? twice : NULL);
        return found;
    }
    if (!wanted)
        return NULL;
    g_autofree char *name = text_brief(used ? used[3] : wanted[1], LONGEST_MESSAGE);
    if (!used)
        return diagnostics_undefined(name);
    finding *found =
        finding_new(CAUSE_COMPILE_ERROR, "The file does not link: %s does not exist.", name);
    found->name = g_strdup(name);
    place(found, used);
    return found;
}

finding *diagnostics_first_error(const char *messages)
{
    finding *found = compiler_error(messages);
    return found ? found : linker_error(messages);
}

const advice *diagnostics_advise(finding *found, const char *messages, const char *source)
{
    g_auto(GStrv) error = text_match(OWN_LINE "(?:[Ee]rror: |(?=undefined reference))", messages);
    if (!error || found->why != CAUSE_COMPILE_ERROR)
        return NULL;
    const char *said = strstr(messages, error[0]) + strlen(error[0]);
    g_autofree char *words = NULL;
    const advice *entry = advice_for_message(said, source ? source : "", found->line, &words);
    if (entry)
        g_string_append_printf(found->message, "\n%s", words);
    if (text_matches("^.*\\[-Werror", said))
        g_string_append(found->message, "\nIn this course, a warning counts as an error.");
    return entry;
}

const char diagnostics_of_machine[] =
    "No space left on device|Disk quota exceeded|Input/output error|Too many open files|"
    "Read-only file system|Resource temporarily unavailable|cannot execute|vfork: |"
    "error while loading shared|(Killed|Terminated|Interrupt|Hangup|Quit) signal|"
    "terminated with signal (1|2|3|9|15) |: (Killed|Terminated|Interrupt|Hangup|Quit)\\b";

bool diagnostics_blame_machine(const char *messages)
{
    return text_matches(diagnostics_of_machine, messages) ||
           text_matches("internal compiler error: |terminated with signal ", messages);
}

void diagnostics_missing_header(const workspace *space, finding *found, const char *messages)
{
    g_auto(GStrv) said =
        text_match("fatal error: (.*\\.[ch]): No such file or directory", messages);
    const char *source = said && found->file ? workspace_source(space, found->file) : NULL;
    g_autoptr(GPtrArray) own = tokens_local_includes(source ? source : "");
    /* Headers of other systems, such as conio.h, have advice of their own. */
    if (!source || !strings_contain(own, said[1] + (g_str_has_prefix(said[1], "./") ? 2 : 0)) ||
        text_matches("(?i)^(conio|windows|dos|graphics|stdafx|pch|io|process)\\.h$", said[1]))
        return;
    g_autofree char *name = text_brief(said[1], 100);
    found->why = CAUSE_MISSING_FILE;
    g_string_printf(found->message,
                    "Your code includes %s, which was not handed in.\nHand it in beside this file, "
                    "or check how its name is spelt.",
                    name);
}
