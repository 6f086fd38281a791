#include "syntax/expanded_source.h"

#include <stdlib.h>

#define ANCHOR "#pragma next_line_is "

typedef struct {
    const char *file;
    bool is_own;
    gint64 renumbering; /* what a #line has taken from the true number */
} inclusion;

typedef struct {
    token_list *tokens;
    file_test is_own;
    const void *context;
    GArray *stack; /* of inclusion */
    gint64 shift;  /* from a line of the output to the one that the preprocessor gives */
    gint64 anchor; /* the true line of the next marker, or 0 */
    bool is_systems;
} reader;

static inclusion *innermost(const reader *so_far)
{
    return &g_array_index(so_far->stack, inclusion, so_far->stack->len - 1);
}

static gint64 number_in(const char *text, char **end)
{
    gint64 number = g_ascii_strtoll(text, end, 10);
    return CLAMP(number, 0, G_MAXUINT);
}

/* As in # 12 "file" 1 3, where 1 enters a file, 2 leaves one, and 3 marks the system's text. */
static void read_marker(reader *so_far, const token *marker)
{
    char *name = NULL;
    gint64 line = number_in(marker->text + 1, &name);
    const char *flags = strrchr(name, '"');
    if (!flags || !g_str_has_prefix(name, " \"") || flags == name + 1)
        return;
    if (strchr(flags, '1') || so_far->stack->len == 1) {
        const char *start = name + 2 + (g_str_has_prefix(name + 2, "./") ? 2 : 0);
        const char *file = g_string_chunk_insert_len(so_far->tokens->texts, start, flags - start);
        inclusion entered = {file, so_far->is_own(so_far->context, file)};
        g_array_append_val(so_far->stack, entered);
    } else if (strchr(flags, '2') && so_far->stack->len > 2) {
        g_array_set_size(so_far->stack, so_far->stack->len - 1);
    }
    if (so_far->anchor)
        innermost(so_far)->renumbering = so_far->anchor - line;
    so_far->anchor = 0;
    so_far->shift = line - (marker->line + 1);
    so_far->is_systems = strchr(flags, '3');
}

token_list *expanded_scan(const char *preprocessed, file_test is_own, const void *context)
{
    token_list *tokens = tokens_scan(preprocessed);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(inclusion));
    g_autoptr(GString) pragmas = g_string_new(NULL);
    g_array_append_vals(stack, &(inclusion){"", is_own(context, "")}, 1);
    reader so_far = {tokens, is_own, context, stack};
    const char *macro = NULL;
    guint kept = 0;
    for (guint at = 0; at <= tokens->count; at++) {
        token next = tokens->at[at];
        if (next.kind == TOKEN_NAME && g_str_has_prefix(next.text, MACRO_MARK)) {
            macro = macro ? macro : next.text + strlen(MACRO_MARK);
        } else if (next.kind != TOKEN_DIRECTIVE) {
            const inclusion *place = innermost(&so_far);
            next.line = (int)CLAMP(next.line + so_far.shift + place->renumbering, 0, G_MAXINT - 1);
            next.file = place->file;
            next.is_own = place->is_own;
            next.is_systems = so_far.is_systems;
            next.macro = g_steal_pointer(&macro);
            next.pragmas = pragmas->len ? g_string_chunk_insert(tokens->texts, pragmas->str) : NULL;
            g_string_truncate(pragmas, 0);
            tokens->at[kept++] = next;
        } else if (next.text[1] == ' ' && g_ascii_isdigit(next.text[2])) {
            read_marker(&so_far, &next);
        } else if (g_str_has_prefix(next.text, ANCHOR)) {
            so_far.anchor = number_in(next.text + strlen(ANCHOR), NULL);
        } else {
            g_string_append_printf(pragmas, "%s\n", next.text);
        }
    }
    tokens->count = kept - 1;
    return tokens;
}

char *expanded_anchor_lines(const char *source)
{
    g_autoptr(token_list) tokens = tokens_scan(source);
    g_autoptr(GString) out = g_string_new(NULL);
    const char *copied = tokens->source;
    for (const token *next = tokens->at; next->kind; next++) {
        g_autoptr(token_list) words =
            next->kind == TOKEN_DIRECTIVE ? tokens_of_directive(next) : NULL;
        bool is_marker = words && words->at->kind == TOKEN_NUMBER;
        bool is_pragma = words && token_is(words->at, "pragma") && words->count > 2 &&
                         token_is(words->at + 2, "system_header");
        if (!is_marker && !is_pragma && !(words && token_is(words->at, "line")))
            continue;
        g_string_append_len(out, copied, next->start - copied);
        copied = next->start + next->length;
        int line = next->line + 1;
        for (const char *at = next->text; (at = strchr(at, '\n')); at++)
            line++;
        g_string_append_printf(out, is_pragma ? "#line %d" : ANCHOR "%d\n#line", line);
        for (guint i = !is_marker;
             !is_pragma && i < (is_marker ? MIN(words->count, 2) : words->count); i++)
            g_string_append_printf(out, " %s", words->at[i].text);
    }
    return copied == tokens->source ? NULL : g_strconcat(out->str, copied, NULL);
}
