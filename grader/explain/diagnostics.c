#include "explain/diagnostics.h"

#include "base/text.h"
#include "compile/workspace.h"

#include <string.h>

enum { LONGEST_MESSAGE = 200 };

#define MISSING "(?:to .|implicit declaration of function ')"

/* The first row wins that fits both the messages, up to the error and its notes, and the line of
 * code. Those that start with ! must fit the error's own words. */
static const struct {
    const char *messages, *code, *advice;
} hints[] = {
    {"", "^\\s*(public\\s+class|import\\s+java)",
     "This is Java, and the course uses C. Start again from the starter file."},
    {"!(?i)(conio|windows|dos|process|tchar|stdafx|pch)\\.h: No such", "",
     "That header exists only on Windows. Delete the line, and use scanf or getchar to read."},
    {"!to .(getch|getche|_getch|kbhit|clrscr|Sleep)'", "",
     "That function exists only on Windows. Use scanf or getchar to read, and leave out the rest."},
    {"!to .(\\w*(scanf|printf|gets)|str\\w+|fopen)_s'", "",
     "Functions that end in _s are Microsoft's. Use the standard one, such as scanf, without the "
     "extra size."},
    {MISSING "(_?str(i|ni)cmp|_?strn?cmpi|_?strlwr|_?strupr|itoa)'", "strl|stru|cmp|itoa",
     "That function exists only on Windows. strcasecmp, tolower, toupper and sprintf do the same "
     "jobs."},
    {"!stray '\\\\342'|U\\+201[89CD]", "",
     "There is a curly quote or a long dash here, as word processors make. Type it again in a code "
     "editor."},
    {"!stray '\\\\\\d", "",
     "There is an invisible or unusual character here, often from pasting. Type the line again."},
    {"!(iostream|bits/stdc\\+\\+\\.h|cstdio|cstdlib|cstring|vector|string): No "
     "such|'(using|cout|cin|std)'",
     "", "This is C++, and the course uses C. Use <stdio.h>, printf and scanf."},
    {"", "^\\W*elif\\b(?<!#elif)", "elif is not C. Write else if."},
    {"!before '(and|or|not)'|'not' undeclared", "", "C writes and as &&, or as ||, and not as !."},
    {"!'(nullptr|null|None)' undeclared", "", "Write NULL, in capitals."},
    {"!invalid preprocessing directive", "^\\s*#\\s*(?!inc|def|if|end)",
     "A comment starts with //, and not with #."},
    {"!assignment to expression with array type", "",
     "An array cannot be assigned with =. Copy a string with strcpy, and any other array with a "
     "loop."},
    {"!redeclared as different kind of symbol", "",
     "A function already has this name, perhaps in a header that you include. Give yours another."},
    {"!lvalue required as (in|de)crement", "\\b(round|time|index|y1|pow|exp|log)(\\+\\+|--)",
     "That name is a function of the C library here. Declare a variable before you use it, best "
     "with another name."},
    {"!lvalue required as left operand of assignment", "\\b(if|while)\\b",
     "A single = stores a value. Use == to compare."},
    {"!lvalue required", "", "Only a variable can be changed or assigned to."},
    {"!expected '\\)' before '\\w+'", "\"[^\"]*\"\\w+\"",
     "A quotation mark ends the string. Inside one, write \\\" instead."},
    {"!undeclared", "case\\s+[A-Za-z]\\s*:", "A character needs single quotes, as in case 'A':."},
    {"!case label does not reduce|pointers are not permitted as case", "case\\s*\"",
     "A switch cannot compare strings. For one character use single quotes, and for words use if "
     "with strcmp."},
    {"!case label does not reduce", "",
     "A case needs a constant, and not a variable or a condition."},
    {"!duplicate case value", "\\|\\|",
     "|| cannot join labels. Write each with a case of its own."},
    {"!'else' without a previous 'if'", "",
     "The if above has already ended. Look for a semicolon straight after its condition, or for "
     "missing braces."},
    {"!expected (declaration specifiers or '...' before (string|numeric)|identifier or '\\(' "
     "before '(return|for|while|if|else|do|switch|\\})')",
     "", "This is outside any function. Look above for one } too many, or a missing {."},
    {"!read-only (object|location|variable|parameter)", "",
     "That is const, and cannot be changed. Copy it to a variable of your own, and change that."},
    {"!initializer element is not constant", "=\\s*\\w+\\s*\\(",
     "Outside a function, nothing can be called. To name a function, leave out its ()."},
    {"!too many arguments", "\\d,\\d{3}\\b", "A number cannot have a comma in it: write 10000."},
    {"!too (many|few) arguments", "",
     "The call must give as many values as the function has parameters."},
    {"!(?s)incompatible type for argument.*expected '(?:const )?([\\w ]+) \\*[^']*'.* is of type "
     "'(?:const )?\\1'",
     "", "The function wants a pointer. Put & before the value."},
    {"!did you mean to use '->'", "",
     "Through a pointer, a member is reached with -> and not with a dot."},
    {"!conflicting types for|redefinition of '(struct|enum)|redeclaration of enumerator",
     "typedef|^\\s*\\}|^\\s*(struct|enum)\\b[^(]*$",
     "This type is already defined, perhaps in a header that you include. Delete the copy."},
    {"!(?s)(conflicting types for|follows non-static).*previous implicit declaration", "",
     "It is used above its definition. Move it up, or declare it at the top."},
    {"!conflicting types for", "^[^(]*(=|;)",
     "This is defined twice. To change a variable, leave out its type."},
    {"!invalid operands to binary \\^", "", "In C, ^ is not a power. Multiply, or use pow."},
    {"!invalid operands to binary %", "", "% works only on whole numbers. For a double, use fmod."},
    {"!incomplete element type", "\\[\\s*\\]\\s*[[,);]",
     "Only an array's first size may be left out, as in int grid[][5]."},
    {"!conflicting types for|static declaration of .* follows non-static", "",
     "A function must have the same parameters and return type everywhere. If a header declares "
     "it, copy that line exactly."},
    {"!redefinition of|redeclaration of", "",
     "This is defined twice. To change a variable, leave out its type."},
    {"!'(bool|true|false)'", "", "Add #include <stdbool.h> at the top."},
    {"!unknown type name '(string|String)'", "",
     "C has no string type. Use an array: char name[31];"},
    {"!unknown type name", "",
     "Check its spelling, and that the header that defines it is included at the top."},
    {"!\\.c: No such file", "",
     "A .c file that you include must lie beside this one, and you must grade their folder, not "
     "the file alone."},
    {"!(No such file|Permission denied)", "",
     "Check the spelling and the capital letters. Your own headers must lie beside your .c file."},
    {"!undeclared", "",
     "Check its spelling, and that it is declared earlier, in this block or one around it."},
    {"!at end of input", "", "A closing brace } is missing somewhere above."},
    {"missing terminating", "",
     "A quotation mark is missing. Inside a string, write \\\" for one."},
    {"!expected .*';'", "", "A semicolon may be missing here, or at the end of the line before."},
    {"!undefined reference", "", "The function is called but never defined. Check its spelling."},
};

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
        text_match("(?m)([^/:\\s]{1,100}\\.[ch]):(\\d+):.*undefined reference to `(.*)'", messages);
    g_auto(GStrv) wanted = text_match("undefined reference to `(?:__real_)?(.*)'", messages);
    g_auto(GStrv) twice = text_match(
        "(?:([^/:\\s]{1,100}\\.[ch]):(\\d+):.*)?multiple definition of `(\\w{1,100})'", messages);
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

void diagnostics_advise(finding *found, const char *messages, const char *source)
{
    g_auto(GStrv) error =
        text_match("(?:[Ee]rror: |undefined reference).*(\\n.*(note: |from ).*)*", messages);
    g_autofree char *code = text_line(source ? source : "", found->line);
    for (size_t i = 0; error && found->why == CAUSE_COMPILE_ERROR && i < G_N_ELEMENTS(hints); i++) {
        bool is_own = *hints[i].messages == '!';
        if (text_matches(hints[i].messages + is_own, is_own ? error[0] : messages) &&
            text_matches(hints[i].code, code)) {
            g_string_append_printf(found->message, "\n%s", hints[i].advice);
            return;
        }
    }
}
