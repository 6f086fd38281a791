#include "compile/preprocess.h"

#include "syntax/expanded_source.h"
#include "toolchain/toolchain.h"

#define UNEXPANDED_NAME "unexpanded.i"

static bool is_students(const void *space, const char *name)
{
    return workspace_source(space, name);
}

static void misspell_if(const char *text, const char *expression)
{
    g_auto(GStrv) found = text_match(expression, text);
    if (found)
        ((char *)text)[strlen(found[0]) - 1] = 'X';
}

static void misspell_word_if(const token *word, const char *expression)
{
    g_auto(GStrv) found = text_match(expression, word->text);
    if (found)
        ((char *)word->start)[strlen(found[0]) - 1] = 'X';
}

/* Misspells whatever could turn the checks off. The compiler passes over an attribute or a pragma
 * that it does not know. */
static void disable_switches(const token_list *tokens)
{
    int depth = -1; /* within a list of attributes */
    for (const token *next = tokens->at; next <= tokens->at + tokens->count; next++) {
        for (const char *line = next->pragmas; line && *line; line = strchr(line, '\n') + 1)
            misspell_if(line, "^#pragma GCC (optimize|diagnostic)");
        if (!next->is_own)
            continue;
        if (depth < 0 &&
            (token_is(next, "__attribute__") || (token_is(next, "[") && token_is(next + 1, "["))))
            depth = 0;
        if (depth >= 0 && token_is_any(next, "( ["))
            depth++;
        if (depth >= 0 && token_is_any(next, ") ]") && --depth == 0)
            depth = -1;
        if (next->kind == TOKEN_NAME && depth > 0)
            misspell_word_if(
                next,
                "^(__)?(no_sanitize\\w*?|no_address_safety_analysis|optimize|uninitialized)(__)?$");
        if (next->kind == TOKEN_NAME && *next->text == '_')
            misspell_word_if(next, "^__(asan|lsan|ubsan|sanitizer|rpskit)_");
    }
}

static sandbox_outcome *expand(const workspace *space, GPtrArray *command, const char *options,
                               const char *name, GString *printed)
{
    g_autoptr(GPtrArray) whole = strings_new();
    strings_extend(whole, command);
    command_add_words(whole, options);
    command_add(whole, "-E", "-w", "-fno-working-directory", name, NULL);
    return workspace_try_tool(space, whole, printed);
}

sandbox_outcome *preprocess_file(const workspace *space, GPtrArray *command, const char *name,
                                 syntax_tree **tree)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sandbox_outcome *failure = expand(space, command, "", name, text);
    if (failure)
        return failure;
    /* A literal can hold a NUL byte, which would end the text early. */
    for (char *nul = text->str; (nul += strlen(nul)) < text->str + text->len;)
        *nul = ' ';
    token_list *tokens = expanded_scan(text->str, is_students, space);
    disable_switches(tokens);
    *tree = tree_parse(tokens);
    return NULL;
}

/* The preprocessor is stopped halfway, with the headers in and the macros still to expand. */
syntax_tree *preprocess_marking(const workspace *space, GPtrArray *command, const char *name,
                                GPtrArray *macros)
{
    g_autoptr(GString) halfway = g_string_new(NULL);
    g_autoptr(sandbox_outcome) failure = expand(space, command, "-fdirectives-only", name, halfway);
    g_autoptr(GString) marked = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(failure ? "" : halfway->str, "\n", -1);
    bool any = false;
    bool is_systems = false;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "# "))
            is_systems = text_matches("\"( \\d)* 3( 4)?$", *line);
        const char *defined =
            is_systems && g_str_has_prefix(*line, "#define ") ? *line + strlen("#define ") : "";
        g_autofree char *macro = g_strndup(defined, strcspn(defined, "( "));
        const char *body = strings_contain(macros, macro) ? strchr(defined, ' ') : NULL;
        any |= body != NULL;
        if (body)
            g_string_append_printf(marked, "%.*s " MACRO_MARK "%s", (int)(body - *line), *line,
                                   macro);
        g_string_append(g_string_append(marked, body ? body : *line), "\n");
    }
    if (!any)
        return NULL;
    workspace_put(space, UNEXPANDED_NAME, marked->str, -1);
    failure = expand(space, command, "-fdirectives-only -fpreprocessed -xc", UNEXPANDED_NAME,
                     g_string_truncate(marked, 0));
    return failure ? NULL : tree_parse(expanded_scan(marked->str, is_students, space));
}
