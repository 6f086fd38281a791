#include "explain/diagnostics.h"

#include "base/text.h"
#include "compile/workspace.h"

#include <string.h>

enum { MOST_WARNINGS = 4, LONGEST_MESSAGE = 200 };

const char diagnostics_options[] =
    "-Wall -Wno-unused -Wunused-value -Wno-char-subscripts -Wno-comment -Wno-unknown-pragmas "
    "-Wno-pointer-sign -Wempty-body -Wtype-limits -fmax-errors=1 -fdiagnostics-color=never "
    "-fno-diagnostics-show-caret";

typedef struct {
    const char *pattern;
    const char *advice;
} hint;

/* Matched against the error and the notes that follow it. */
static const hint error_hints[] = {
    {"(?i)(conio|windows|dos|process|tchar|stdafx|pch)\\.h: No such",
     "That header exists only on Windows. Delete the line, and use scanf or getchar to read."},
    {"to .(getch|getche|_getch|kbhit|clrscr|Sleep).",
     "That function exists only on Windows. Use scanf or getchar to read, and leave out the rest."},
    {"to .\\w+_s'",
     "Functions that end in _s are Microsoft's. Use the standard one, such as scanf, "
     "without the extra size."},
    {"to .(_?str(i|n|ni)?cmpi?|_?strlwr|_?strupr|itoa).",
     "That function exists only on Windows. strcasecmp, tolower and toupper do the same jobs."},
    {"stray '\\\\342'|U\\+201[89CD]",
     "There is a curly quote or a long dash here, as word processors make. Type it again in a code "
     "editor."},
    {"stray '\\\\", "There is an invisible or unusual character here, often from pasting. Type the "
                    "line again."},
    {"(iostream|bits/stdc\\+\\+\\.h|cstdio|cstdlib|cstring|vector|string): No such|'(using|cout|"
     "cin|std)'",
     "This is C++, and the course uses C. Use <stdio.h>, printf and scanf."},
    {"conflicting types for|static declaration of .* follows non-static",
     "A function must have the same parameters and return type everywhere. If the kit's header "
     "declares it, copy that line exactly. If it is your own, declare it above its first use."},
    {"'(bool|true|false)'", "Add #include <stdbool.h> at the top."},
    {"unknown type name '(string|String)'", "C has no string type. Use an array: char name[31];"},
    {"unknown type name",
     "Check its spelling, and that the header that defines it is included at the top."},
    {"\\.c: No such file", "A .c file that you include must lie beside this one, and you must "
                           "grade their folder, not the file alone."},
    {"(No such file|Permission denied)",
     "Check the spelling and the capital letters. Your own headers must lie beside your .c file."},
    {"undeclared", "Check its spelling, and that it is declared earlier, in this block or one "
                   "around it."},
    {"at end of input", "A closing brace } is missing somewhere above."},
    {"missing terminating", "A quotation mark is missing. Inside a string, write \\\" for one."},
    {"expected .*';'", "A semicolon may be missing here, or at the end of the line before."},
    {"undefined reference", "The function is called but never defined. Check its spelling."},
};

static const hint warning_hints[] = {
    {"assignment used as truth value", "A single = stores a value. Use == to compare."},
    {"comparison with string literal|comparison between two arrays",
     "Compare strings with strcmp."},
    {"uninitialized", "It is used before it has a value."},
    {"expects argument of type '[\\w ]+\\*', but [^*]*$", "In scanf, put & before the variable."},
    {"did you mean", "Check the spelling."},
    {"implicit declaration", "Add the #include that declares it."},
    {"return type of 'main'", "Write int main(void)."},
    {"control reaches end", "Some path through the function has no return."},
    {"empty body|misleading-indentation", "Look for a stray semicolon or missing braces."},
    {"incompatible pointer type", "Compare the types with the ones in the header."},
};

static const char *find_advice(const hint *hints, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++)
        if (text_matches(hints[i].pattern, text))
            return hints[i].advice;
    return NULL;
}

static void place(finding *found, char **where)
{
    if (!where)
        return;
    found->file = g_strdup(where[1]);
    found->line = (int)CLAMP(g_ascii_strtoll(where[2], NULL, 10), 0, G_MAXINT);
}

static finding *compiler_error(const char *messages)
{
    g_auto(GStrv) error = text_match("(?m)^(.*?)(?:[Ee]rror): (.*)(\n.*note: .*)?", messages);
    if (!error || !text_matches(":\\d+:", error[1]))
        return NULL;
    g_autofree char *words = text_brief(error[2], LONGEST_MESSAGE);
    finding *found = finding_new(CAUSE_COMPILE_ERROR, "The file does not compile: %s", words);
    /* An error in a system header is the fault of the line that included it. */
    g_auto(GStrv) where = text_match("^([^/:]+):(\\d+):", error[1]);
    g_auto(GStrv) includer = text_match("from (" SOURCE_NAME "):(\\d+)", messages);
    place(found, where ? where : includer);
    return found;
}

static finding *linker_error(const char *messages)
{
    g_auto(GStrv) used =
        text_match("(?m)([^/:\\s]{1,100}\\.[ch]):(\\d+):.*undefined reference to `(.*)'", messages);
    g_auto(GStrv) wanted = text_match("undefined reference to `(?:__real_)?(.*)'", messages);
    g_auto(GStrv) twice = text_match(
        "(?:([^/:\\s]{1,100}\\.[ch]):(\\d+):.*)?multiple definition of `(\\w{1,100})'", messages);
    if (twice && !wanted) {
        finding *found = finding_new(CAUSE_COMPILE_ERROR,
                                     "The files do not link: %s is defined in two of them.\nA "
                                     "header should only declare it, and one .c file define it.",
                                     twice[3]);
        place(found, *twice[1] ? twice : NULL);
        return found;
    }
    if (!wanted)
        return NULL;
    g_autofree char *name = text_brief(used ? used[3] : wanted[1], LONGEST_MESSAGE);
    if (!used)
        return finding_new(CAUSE_INTERFACE,
                           "Your file does not define %s.\nSpell it as the handout does, and do "
                           "not make it static or a #define.",
                           name);
    finding *found =
        finding_new(CAUSE_COMPILE_ERROR, "The file does not link: %s does not exist.", name);
    place(found, used);
    return found;
}

finding *diagnostics_first_error(const char *messages, const char *source)
{
    finding *found = compiler_error(messages);
    found = found ? found : linker_error(messages);
    g_auto(GStrv) error = text_match(".*(?:[Ee]rror: |undefined reference).*", messages);
    if (!found || !error || found->why != CAUSE_COMPILE_ERROR)
        return found;
    const char *advice = find_advice(error_hints, G_N_ELEMENTS(error_hints), error[0]);
    if (text_matches("(?m)^[ \\t]*(public\\s+class|import\\s+java)", source))
        advice = "This is Java, and the course uses C. Start again from the starter file.";
    if (advice)
        g_string_append_printf(found->message, "\n%s", advice);
    return found;
}

void diagnostics_add_warnings(const char *messages, GPtrArray *notes)
{
    g_auto(GStrv) lines = text_lines(messages);
    int added = 0;
    for (char **line = lines; *line && added < MOST_WARNINGS; line++) {
        if (!strstr(*line, ": warning: "))
            continue;
        g_auto(GStrv) parts =
            text_match("^([^/:]+):(\\d+):\\d+: warning: (.*?)[.?]*( \\[-W.*)?$", *line);
        if (!parts || strstr(*line, "builtin-declaration-mismatch"))
            continue;
        g_autofree char *file = text_brief(parts[1], LONGEST_MESSAGE);
        g_autofree char *words = text_brief(parts[3], LONGEST_MESSAGE);
        const char *advice = find_advice(warning_hints, G_N_ELEMENTS(warning_hints), *line);
        bool in_source = strcmp(file, SOURCE_NAME) == 0;
        strings_add(notes, "Line %.9s%s%s: the compiler warns: %s.%s%s", parts[2],
                    in_source ? "" : " of ", in_source ? "" : file, words, advice ? " " : "",
                    advice ? advice : "");
        added++;
    }
}
