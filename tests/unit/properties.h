/* What must be true of each parser for any input. The unit tests try seeded inputs, and libFuzzer
 * tries its own. A property that does not hold aborts. */
#ifndef UNIT_PROPERTIES_H
#define UNIT_PROPERTIES_H

#include "syntax/tree.h"

#include <stddef.h>

typedef struct {
    const char *name;
    void (*hold)(const char *bytes, size_t size); /* the bytes end with a '\0' too */
    const char *fragments;                        /* likely pieces of input, between '~'s */
} property;

enum { PROPERTY_COUNT = 9 };
extern const property properties[PROPERTY_COUNT];

/* As if it were the preprocessor's output. */
syntax_tree *parse_text(const char *source);

#endif
