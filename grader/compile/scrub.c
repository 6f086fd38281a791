#include "compile/scrub.h"

#include "base/text.h"
#include "compile/tokens.h"

#include <string.h>

/* The compiler passes over an attribute or a pragma that it does not know. */
static const char attributes[] =
    "^(__)?(no_sanitize\\w*?|no_address_safety_analysis|optimize|uninitialized)(__)?$";
static const char pragmas[] = "^#\\s*pragma\\s+GCC\\s+(optimize|diagnostic|system_header)";
static const char hooks[] = "^__(asan|lsan|ubsan|sanitizer|rpskit)_";

static bool misspell_if(const token *word, const char *expression)
{
    g_autofree char *text = g_strndup(word->start, word->length);
    g_auto(GStrv) found = text_match(expression, text);
    if (found)
        ((char *)word->start)[strlen(found[0]) - 1] = 'X';
    return found;
}

bool scrub_switches(char *preprocessed)
{
    g_autoptr(GArray) tokens = tokens_scan(preprocessed);
    bool any = false;
    int depth = -1; /* within a list of attributes */
    for (guint at = 0; at < tokens->len; at++) {
        const token *next = &g_array_index(tokens, token, at);
        if (depth < 0 && (tokens_at(tokens, at, "__attribute__") ||
                          tokens_at(tokens, at, "__attribute") || tokens_at(tokens, at, "[ [")))
            depth = 0;
        if (depth >= 0 && next->kind == TOKEN_SYMBOL && strchr("([", *next->start))
            depth++;
        if (depth >= 0 && next->kind == TOKEN_SYMBOL && strchr(")]", *next->start) && --depth == 0)
            depth = -1;
        if (next->kind == TOKEN_DIRECTIVE)
            any |= misspell_if(next, pragmas);
        else if (next->kind == TOKEN_WORD && depth > 0)
            any |= misspell_if(next, attributes);
        else if (next->kind == TOKEN_WORD && *next->start == '_')
            any |= misspell_if(next, hooks);
    }
    return any;
}
