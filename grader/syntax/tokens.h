/* Splits C into tokens. Any bytes are accepted. */
#ifndef SYNTAX_TOKENS_H
#define SYNTAX_TOKENS_H

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_KEYWORD,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_SIGN,
    TOKEN_DIRECTIVE /* a whole preprocessor line */
} token_kind;

/* What a keyword does in a declaration. */
typedef enum {
    ROLE_NONE,
    ROLE_STORAGE,
    ROLE_QUALIFIER,
    ROLE_INTEGER,
    ROLE_FLOATING,
    ROLE_OTHER_TYPE,
    ROLE_TAG
} keyword_role;

typedef struct {
    const char *text;  /* in one spelling: `[` for `<:`, and `const` for `__const__` */
    const char *start; /* as it is in the source */
    guint length;
    int line;
    token_kind kind;
    keyword_role role;

    /* The rest are for the preprocessor's output: see expanded_source.h. */
    const char *file;
    const char *pragmas;  /* the #pragma lines just before the token; or NULL */
    const char *macro;    /* the marked macro whose expansion starts here; or NULL */
    bool is_own;          /* it is in one of the author's files */
    bool declares;        /* set by the parser, for the name in a declaration */
    bool is_systems;      /* it is from a system header, or from one of their macros */
    struct symbol *means; /* set by the parser; or NULL */
} token;

typedef struct {
    token *at; /* with a TOKEN_END after the last */
    guint count;
    GStringChunk *texts; /* equal texts have one address */
    char *source;
} token_list;

/* Comments are left out. */
token_list *tokens_scan(const char *source);
void tokens_free(token_list *tokens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(token_list, tokens_free)

static inline bool token_is(const token *next, const char *text)
{
    return *next->text == *text && strcmp(next->text, text) == 0;
}

/* Whether the token is any of the space-separated `texts`. */
bool token_is_any(const token *next, const char *texts);

/* Whether the author typed the token, either in place or in a macro of their own. */
static inline bool token_is_written(const token *next)
{
    return next->is_own && !next->is_systems;
}

/* What follows the # of a directive. */
token_list *tokens_of_directive(const token *directive);

/* Whether `first`, and then `second` unless that is NULL, is among a source's tokens. */
bool tokens_contain(const char *source, const char *first, const char *second);

/* The names in `#include "name"` lines. */
GPtrArray *tokens_local_includes(const char *source);

/* The names in both `#include "name"` and `#include <name>` lines. */
GPtrArray *tokens_includes(const char *source);

#endif
