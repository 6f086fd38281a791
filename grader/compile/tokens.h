/* Just enough of C's syntax to find things in a student's source. Any bytes are accepted. */
#ifndef COMPILE_TOKENS_H
#define COMPILE_TOKENS_H

#include <glib.h>
#include <stdbool.h>

typedef enum { TOKEN_WORD, TOKEN_LITERAL, TOKEN_SYMBOL, TOKEN_DIRECTIVE } token_kind;

typedef struct {
    token_kind kind;
    int line;
    const char *start; /* within the source */
    size_t length;
    const char *file; /* for tokens_file */
    bool is_systems;  /* from one of the system's macros */
} token;

/* An array of token, without comments. A preprocessor line is one token. */
GArray *tokens_scan(const char *source);

/* Whether the tokens from `at` on are the space-separated `sequence`. */
bool tokens_at(GArray *tokens, guint at, const char *sequence);

/* The bracket that closes the one at `at`. For any other token, that token. */
guint tokens_closing(GArray *tokens, guint at);

/* The first of a symbol that is outside brackets, from `from` on; or else `to`. */
guint tokens_find(GArray *tokens, guint from, guint to, const char *symbol);

/* A function's definition: where its type starts, its name, and its braces. */
typedef struct {
    guint first, name, open, close;
} function_span;

GArray *tokens_functions(GArray *tokens);

bool tokens_contain(const char *source, const char *sequence);

/* The student's own tokens in the preprocessor's output, each with its line in its own file. */
GArray *tokens_own(const char *preprocessed, bool with_system_macros);

/* The name of the file that one of those is from. */
char *tokens_file(const token *own);

/* Whether the variable is given a value, as in `name = ...`. */
bool tokens_define(const char *source, const char *name);

/* The names in `#include "name"` lines. */
GPtrArray *tokens_local_includes(const char *source);

/* Whether an `if` condition has one of the operators. Takes the preprocessor's output, so that
 * macros count, and passes over the system's headers. */
bool tokens_if_uses(const char *preprocessed, char **operators);

/* The first line of the innermost loop around a line, or 0. */
int tokens_loop_around(const char *source, int line);

#endif
