#include "compile/rewrite.h"

#define TOKEN(index) (&g_array_index(text->tokens, token, index))

rewrite *rewrite_new(const char *name, const char *source)
{
    rewrite *text = g_new(rewrite, 1);
    source += g_str_has_prefix(source, "\xef\xbb\xbf") ? 3 : 0;
    GArray *tokens = tokens_scan(source);
    *text = (rewrite){name,
                      source,
                      tokens,
                      tokens_functions(tokens),
                      g_new0(GString *, tokens->len),
                      g_new0(GString *, tokens->len)};
    return text;
}

void rewrite_undo(rewrite *text, guint first, guint last)
{
    for (guint at = first; at <= last && at < text->tokens->len; at++) {
        G_GNUC_UNUSED g_autoptr(GString) before = g_steal_pointer(&text->before[at]);
        G_GNUC_UNUSED g_autoptr(GString) after = g_steal_pointer(&text->after[at]);
    }
}

void rewrite_free(rewrite *text)
{
    rewrite_undo(text, 0, text->tokens->len);
    g_free(text->before);
    g_free(text->after);
    g_array_unref(text->tokens);
    g_array_unref(text->functions);
    g_free(text);
}

void rewrite_wrap(rewrite *text, guint first, guint last, const char *before, const char *after)
{
    text->before[first] =
        g_string_append(text->before[first] ? text->before[first] : g_string_new(NULL), before);
    text->after[last] =
        g_string_prepend(text->after[last] ? text->after[last] : g_string_new(NULL), after);
    text->changed = true;
}

char *rewrite_slice(const rewrite *text, guint first, guint last)
{
    return first > last
               ? g_strdup("")
               : g_strndup(TOKEN(first)->start, (size_t)(TOKEN(last)->start - TOKEN(first)->start) +
                                                    TOKEN(last)->length);
}

char *rewrite_finish(const rewrite *text, const char *prelude)
{
    GString *out = g_string_new(prelude);
    g_string_append_printf(out, "#line 1 \"%s\"\n", text->name);
    const char *copied = text->source;
    for (guint at = 0; at < text->tokens->len; at++) {
        g_string_append_len(out, copied, TOKEN(at)->start - copied);
        g_string_append(out, text->before[at] ? text->before[at]->str : "");
        g_string_append_len(out, TOKEN(at)->start, (gssize)TOKEN(at)->length);
        g_string_append(out, text->after[at] ? text->after[at]->str : "");
        copied = TOKEN(at)->start + TOKEN(at)->length;
    }
    return g_string_free(g_string_append(out, copied), FALSE);
}
