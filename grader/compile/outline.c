#include "compile/outline.h"

#include "base/files.h"
#include "compile/tokens.h"
#include "compile/toolchain.h"

#include <stdint.h>
#include <string.h>

struct source_outline {
    GString *expanded, *symbols, *calls;
    GArray *tokens; /* the student's own */
};

#define TOKEN(index) (&g_array_index(outline->tokens, token, index))

bool outline_is_keyword(const char *word)
{
    return text_matches(
        "^(auto|bool|break|case|char|const|continue|default|do|double|else|enum|extern|"
        "float|for|goto|if|inline|int|long|register|restrict|return|short|signed|"
        "sizeof|static|struct|switch|typedef|union|unsigned|void|volatile|while)$",
        word);
}

static void run(const build *made, GPtrArray *command, GString *printed)
{
    g_autoptr(sandbox_outcome) outcome = workspace_run_tool(made->space, command);
    g_string_append(printed, outcome->output->str);
}

static GPtrArray *plain_command(const build *made)
{
    GPtrArray *command = build_command(made);
    /* So that a call stays a call to the function that it names. */
    command_add_words(command, "-w -O0 -fno-builtin -fno-pie -D__NO_CTYPE");
    return command;
}

/* Hides the `while` that ends each do loop; or each do ... while (0), which is no loop. */
static void hide_do_loops(source_outline *outline, bool only_idle)
{
    for (guint at = outline->tokens->len; at-- > 0;) {
        if (!tokens_at(outline->tokens, at, "do"))
            continue;
        guint end = 1 + (tokens_at(outline->tokens, at + 1, "{")
                             ? tokens_closing(outline->tokens, at + 1)
                             : tokens_find(outline->tokens, at, outline->tokens->len, ";"));
        if (!tokens_at(outline->tokens, end, only_idle ? "while ( 0 )" : "while"))
            continue;
        TOKEN(end)->length = 0;
        TOKEN(at)->length = only_idle ? 0 : TOKEN(at)->length;
    }
}

void outline_allow_do_loops(source_outline *outline)
{
    hide_do_loops(outline, false);
}

source_outline *outline_new(const build *made)
{
    source_outline *outline = g_new(source_outline, 1);
    *outline = (source_outline){g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
    g_autofree char *graph_path = files_join(made->space->folder, "outline.ci");
    EACH (char, source, made->sources) {
        g_autoptr(GPtrArray) expand = plain_command(made);
        g_autoptr(GPtrArray) compile = plain_command(made);
        g_autoptr(GPtrArray) list = toolchain_tool("nm");
        command_add(expand, "-E", source, NULL);
        command_add(compile, "-fcallgraph-info", "-c", source, "-o", "outline.o", NULL);
        command_add(list, "--portability", "outline.o", NULL);
        run(made, expand, outline->expanded);
        run(made, compile, outline->symbols);
        run(made, list, outline->symbols);
        g_autoptr(GString) graph = files_try_read(graph_path, SIZE_MAX);
        g_string_append(outline->calls, graph ? graph->str : "");
    }
    outline->tokens = tokens_own(outline->expanded->str, false);
    hide_do_loops(outline, true);
    return outline;
}

void outline_free(source_outline *outline)
{
    g_string_free(outline->expanded, TRUE);
    g_string_free(outline->symbols, TRUE);
    g_string_free(outline->calls, TRUE);
    g_array_unref(outline->tokens);
    g_free(outline);
}

static sighting at_token(const source_outline *outline, guint at)
{
    return (sighting){true, tokens_file(TOKEN(at)), TOKEN(at)->line, NULL};
}

/* The first within a function, if `in_body`, and there is one. */
static sighting find_word(const source_outline *outline, const char *word, bool in_body)
{
    int depth = 0;
    for (guint at = 0; at < outline->tokens->len; at++) {
        depth += tokens_at(outline->tokens, at, "{") - tokens_at(outline->tokens, at, "}");
        if (tokens_at(outline->tokens, at, word) && (!in_body || depth > 0))
            return at_token(outline, at);
    }
    return in_body ? find_word(outline, word, false) : (sighting){0};
}

static bool has_symbol(const source_outline *outline, const char *name, const char *types)
{
    g_autofree char *expression = g_strdup_printf("(?m)^(__isoc\\d\\d_)?%s(64)? [%s]", name, types);
    return text_matches(expression, outline->symbols->str);
}

/* The compiler itself calls memset and memcpy, so a symbol alone is no proof. */
static sighting find_function(const source_outline *outline, const char *name, bool own_too)
{
    g_autofree char *builtin = g_strconcat("__builtin_", name, NULL);
    if (has_symbol(outline, name, "TtW"))
        return own_too ? find_word(outline, name, true) : (sighting){0};
    if (strcmp(name, "assert") == 0 && has_symbol(outline, "__assert_fail", "U"))
        return (sighting){.found = true};
    sighting named =
        has_symbol(outline, name, "U") ? find_word(outline, name, true) : (sighting){0};
    return named.found ? named : find_word(outline, builtin, true);
}

/* Any [ but those of main's arguments. */
static sighting find_array(const source_outline *outline)
{
    g_autofree char *arguments = NULL;
    for (guint at = 1; at < outline->tokens->len; at++) {
        bool is_main = !arguments && tokens_at(outline->tokens, at, "main (");
        for (guint next = at;
             is_main && next + 1 < outline->tokens->len && !tokens_at(outline->tokens, next, ")");
             next++)
            if (TOKEN(next)->kind == TOKEN_WORD) {
                g_free(arguments);
                arguments = g_strndup(TOKEN(next)->start, TOKEN(next)->length);
            }
        bool is_of_arguments = tokens_at(outline->tokens, at - 1, "]") ||
                               (arguments && tokens_at(outline->tokens, at - 1, arguments));
        if ((tokens_at(outline->tokens, at, "[") || tokens_at(outline->tokens, at, "< :")) &&
            !is_of_arguments)
            return at_token(outline, at);
    }
    return (sighting){0};
}

/* Such as `const char *GREETING`, which could be changed, but never is. */
static bool is_constant_in_use(const source_outline *outline, const char *name)
{
    GArray *tokens = outline->tokens;
    guint at = 0;
    bool says_const = false;
    for (; at < tokens->len && !tokens_at(tokens, at, name); at++)
        says_const = tokens_at(tokens, at, "const") ||
                     (says_const && !tokens_at(tokens, at, ";") && !tokens_at(tokens, at, ") {") &&
                      !tokens_at(tokens, at - 1, "; }"));
    while (says_const && ++at < tokens->len) {
        if (!tokens_at(tokens, at, name))
            continue;
        guint next = at + 1;
        while (tokens_at(tokens, next, "["))
            next = tokens_closing(tokens, next) + 1;
        for (const char *const *sign = (const char *[]){"=", "+=", "-=", "++", "--", NULL}; *sign;
             sign++)
            says_const &= !tokens_at(tokens, next, *sign);
        says_const &= !tokens_at(tokens, at - 1, "++") && !tokens_at(tokens, at - 1, "--");
    }
    return says_const;
}

/* A constant is not a variable, and a static one within a function has a number after its name. */
static sighting find_global(const source_outline *outline)
{
    g_auto(GStrv) lines = text_lines(outline->symbols->str);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) symbol = text_match("^([^.\\s]+) [BbCDdGgSs]", *line);
        sighting seen = symbol && !is_constant_in_use(outline, symbol[1])
                            ? find_word(outline, symbol[1], false)
                            : (sighting){0};
        if (seen.found) {
            seen.name = g_strdup(symbol[1]);
            return seen;
        }
    }
    return (sighting){0};
}

/* Before C23, it is one of the system's macros. */
static sighting find_bool(const source_outline *outline)
{
    g_autoptr(GArray) tokens = tokens_own(outline->expanded->str, true);
    source_outline whole = {.tokens = tokens};
    sighting seen = find_word(&whole, "_Bool", false);
    return seen.found ? seen : find_word(&whole, "bool", false);
}

/* The groups of a match: the caller, the called, the file and the line. */
typedef char *call;

static bool reaches(GPtrArray *edges, const char *from, const char *goal, GHashTable *visited)
{
    if (strcmp(from, goal) == 0)
        return true;
    if (!g_hash_table_add(visited, (char *)from))
        return false;
    EACH (call, edge, edges)
        if (strcmp(edge[1], from) == 0 && reaches(edges, edge[2], goal, visited))
            return true;
    return false;
}

static sighting find_recursion(const source_outline *outline)
{
    g_autoptr(GPtrArray) edges = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = text_lines(outline->calls->str);
    for (char **line = lines; *line && edges->len < 2000; line++) {
        char **edge = text_match(
            "^edge: \\{ sourcename: \"(.*)\" targetname: \"(.*)\" label: \"(.*):(\\d{1,9}):\\d+\"",
            *line);
        if (edge && g_hash_table_add(known, g_strconcat(edge[1], " ", edge[2], NULL)))
            g_ptr_array_add(edges, edge);
        else
            g_strfreev(edge);
    }
    EACH (call, edge, edges) {
        g_autoptr(GHashTable) visited = g_hash_table_new(g_str_hash, g_str_equal);
        const char *colon = strrchr(edge[1], ':');
        if (*edge[3] != '/' && reaches(edges, edge[2], edge[1], visited))
            return (sighting){true, g_strdup(edge[3]), (int)g_ascii_strtoll(edge[4], NULL, 10),
                              text_safe(colon ? colon + 1 : edge[1])};
    }
    return (sighting){0};
}

sighting outline_find(const source_outline *outline, const char *what, bool own_too)
{
    if (strcmp(what, "recursion") == 0)
        return find_recursion(outline);
    if (strcmp(what, "arrays") == 0)
        return find_array(outline);
    if (strcmp(what, "globals") == 0)
        return find_global(outline);
    if (strcmp(what, "bool") == 0)
        return find_bool(outline);
    return outline_is_keyword(what) ? find_word(outline, what, false)
                                    : find_function(outline, what, own_too);
}
