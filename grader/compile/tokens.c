#include "compile/tokens.h"

#include "base/text.h"

#include <string.h>

#define TOKEN(index) (&g_array_index(tokens, token, index))

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_';
}

/* A backslash takes the next character with it, be that a quote or a line end. */
static const char *skip_until(const char *at, const char *stoppers)
{
    while (*at && !strchr(stoppers, *at))
        at += at[0] != '\\' || !at[1] ? 1 : at[1] == '\r' && at[2] == '\n' ? 3 : 2;
    return at;
}

static const char *skip_blank(const char *at)
{
    for (;;) {
        if (at[0] == '/' && at[1] == '/') {
            at = skip_until(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else if (g_ascii_isspace(*at) || *at == '\\') {
            at++;
        } else {
            return at;
        }
    }
}

static const char *skip_token(const char *at, token_kind *kind)
{
    if (*at == '#') {
        *kind = TOKEN_DIRECTIVE;
        while (*(at = skip_until(at, "\r\n/")) == '/' && at[1] != '*')
            at++;
        return at;
    }
    if (*at == '"' || *at == '\'') {
        *kind = TOKEN_LITERAL;
        const char *end = skip_until(at + 1, *at == '"' ? "\"\r\n" : "'\r\n");
        return end + (*end == *at);
    }
    if (is_word_byte(*at)) {
        *kind = TOKEN_WORD;
        while (is_word_byte(*at))
            at++;
        return at;
    }
    *kind = TOKEN_SYMBOL;
    bool doubled = (at[1] == *at && strchr("&|+-<>", *at)) || (*at == '-' && at[1] == '>');
    return at + 1 + (doubled || (at[1] == '=' && strchr("=!<>+-*/%&|^", *at)));
}

GArray *tokens_scan(const char *source)
{
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(token));
    const char *counted = source;
    int line = 1;
    for (const char *at = skip_blank(source); *at; at = skip_blank(at)) {
        for (; counted < at; counted++)
            line += *counted == '\n' || (counted[0] == '\r' && counted[1] != '\n');
        token next = {.line = line, .start = at};
        at = skip_token(at, &next.kind);
        next.length = (size_t)(at - next.start);
        g_array_append_val(tokens, next);
    }
    return tokens;
}

bool tokens_at(GArray *tokens, guint at, const char *sequence)
{
    for (; *sequence; at++) {
        size_t length = strcspn(sequence, " ");
        if (at >= tokens->len || TOKEN(at)->length != length ||
            strncmp(TOKEN(at)->start, sequence, length) != 0)
            return false;
        sequence += length + (sequence[length] == ' ');
    }
    return true;
}

bool tokens_define(const char *source, const char *name)
{
    g_autoptr(GArray) tokens = tokens_scan(source);
    g_autofree char *sequence = g_strconcat(name, " =", NULL);
    for (guint at = 0; at < tokens->len; at++)
        if (tokens_at(tokens, at, sequence))
            return true;
    return false;
}

GPtrArray *tokens_local_includes(const char *source)
{
    GPtrArray *names = strings_new();
    g_autoptr(GArray) tokens = tokens_scan(source);
    for (guint at = 0; at < tokens->len; at++) {
        if (TOKEN(at)->kind != TOKEN_DIRECTIVE)
            continue;
        g_autofree char *line = g_strndup(TOKEN(at)->start, TOKEN(at)->length);
        g_auto(GStrv) found = text_match("^#\\s*include\\s*\"(?:\\./)?([^\"]+)\"", line);
        if (found)
            g_ptr_array_add(names, g_strdup(found[1]));
    }
    return names;
}

static int depth_change(const token *next)
{
    if (next->kind != TOKEN_SYMBOL)
        return 0;
    return strchr("({", *next->start) ? 1 : strchr(")}", *next->start) ? -1 : 0;
}

static int nesting(const token *next)
{
    return next->kind != TOKEN_SYMBOL    ? 0
           : strchr("([{", *next->start) ? 1
           : strchr(")]}", *next->start) ? -1
                                         : 0;
}

guint tokens_closing(GArray *tokens, guint at)
{
    for (int depth = 0; at + 1 < tokens->len && (depth += nesting(TOKEN(at))) > 0;)
        at++;
    return at;
}

guint tokens_find(GArray *tokens, guint from, guint to, const char *symbol)
{
    while (from < to && !tokens_at(tokens, from, symbol))
        from = tokens_closing(tokens, from) + 1;
    return MIN(from, to);
}

GArray *tokens_functions(GArray *tokens)
{
    GArray *functions = g_array_new(FALSE, FALSE, sizeof(function_span));
    for (guint first = 0, at = 0; at < tokens->len; at++) {
        guint opened = at;
        at = tokens_closing(tokens, at);
        if (opened > 0 && tokens_at(tokens, opened, "(") && TOKEN(opened - 1)->kind == TOKEN_WORD &&
            tokens_at(tokens, at + 1, "{")) {
            function_span found = {first, opened - 1, at + 1, tokens_closing(tokens, at + 1)};
            g_array_append_val(functions, found);
            at = found.close;
            first = at + 1;
        } else if (tokens_at(tokens, at, ";") || TOKEN(at)->kind == TOKEN_DIRECTIVE) {
            first = at + 1;
        }
    }
    return functions;
}

bool tokens_contain(const char *source, const char *sequence)
{
    g_autoptr(GArray) tokens = tokens_scan(source);
    for (guint at = 0; at < tokens->len; at++)
        if (tokens_at(tokens, at, sequence))
            return true;
    return false;
}

GArray *tokens_own(const char *preprocessed, bool with_system_macros)
{
    g_autoptr(GArray) tokens = tokens_scan(preprocessed);
    GArray *own = g_array_new(FALSE, FALSE, sizeof(token));
    const char *file = "";
    gint64 shift = 0;
    bool is_systems = false;
    for (guint at = 0; at < tokens->len; at++) {
        token next = *TOKEN(at);
        const char *quote = memchr(next.start, '"', next.length);
        if (next.kind == TOKEN_DIRECTIVE && quote && g_ascii_isdigit(next.start[2])) {
            /* A line marker: # 12 "file". Only the system's and the kit's paths are absolute. A
             * last flag of 3 or 4 marks what a system macro, such as assert, expands to. */
            file = quote[1] != '/' ? quote + 1 : NULL;
            is_systems = strchr("34", next.start[next.length - 1]);
            shift = g_ascii_strtoll(next.start + 2, NULL, 10) - (next.line + 1);
        } else if (next.kind != TOKEN_DIRECTIVE && file && (with_system_macros || !is_systems)) {
            next.file = file;
            next.is_systems = is_systems;
            next.line = (int)(next.line + shift);
            g_array_append_val(own, next);
        }
    }
    return own;
}

char *tokens_file(const token *own)
{
    return g_strndup(own->file, strcspn(own->file, "\""));
}

bool tokens_if_uses(const char *preprocessed, char **operators)
{
    g_autoptr(GArray) tokens = tokens_own(preprocessed, true);
    int depth = 0; /* within a condition */
    for (guint at = 1; at < tokens->len; at++) {
        if (depth > 0 || (tokens_at(tokens, at - 1, "if") && !TOKEN(at - 1)->is_systems))
            depth += depth_change(TOKEN(at));
        for (char **wanted = operators; depth > 0 && *wanted; wanted++)
            if (tokens_at(tokens, at, *wanted))
                return true;
    }
    return false;
}

/* The last token of the loop that starts at `at`. */
static guint loop_end(GArray *tokens, guint at)
{
    bool is_do = tokens_at(tokens, at, "do");
    for (int depth = 0; at + 1 < tokens->len; at++) {
        depth += depth_change(TOKEN(at));
        if (depth <= 0 && (tokens_at(tokens, at, ";") || (!is_do && tokens_at(tokens, at, "}"))))
            break;
    }
    return at;
}

int tokens_loop_around(const char *source, int line)
{
    g_autoptr(GArray) tokens = tokens_scan(source);
    int tries = 1000; /* bounds the work on a file that is all loops */
    for (guint at = tokens->len; at-- > 0 && tries > 0;) {
        if (TOKEN(at)->line > line ||
            !(tokens_at(tokens, at, "for (") || tokens_at(tokens, at, "while (") ||
              tokens_at(tokens, at, "do")))
            continue;
        if (TOKEN(loop_end(tokens, at))->line >= line)
            return TOKEN(at)->line;
        tries--;
    }
    return 0;
}
