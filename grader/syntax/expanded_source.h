/* Reads the preprocessor's output, so that each token has the file and the line where it was typed.
 *
 * A token's file is the one that was being included, whatever a #line has called it. */
#ifndef SYNTAX_EXPANDED_SOURCE_H
#define SYNTAX_EXPANDED_SOURCE_H

#include "syntax/tokens.h"

/* If a macro's expansion starts with this prefix joined to the macro's name, the name is stored in
 * the next token's `macro`. */
#define MACRO_MARK "__marked_macro_"

typedef bool (*file_test)(const void *context, const char *name);

/* Returns the tokens without the directives. `is_own` says which files are the author's. */
token_list *expanded_scan(const char *preprocessed, file_test is_own, const void *context);

/* Readies a source for the preprocessor. Each #line is given its true line number, and none can
 * pose as the start of a header. Returns NULL if the source needs no change. */
char *expanded_anchor_lines(const char *source);

#endif
