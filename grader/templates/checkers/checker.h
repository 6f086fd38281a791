/* What the imported checkers share. A checker is given the paths of the input, the expected output
 * and the actual output. It exits with 0 to accept, and with 1 to refuse. */
#ifndef CHECKER_H
#define CHECKER_H

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With \n for \r\n, and a ? for a NUL. */
static inline char *read_text(const char *path)
{
    char *text = NULL;
    size_t size = 0;
    FILE *from = fopen(path, "r");
    FILE *into = open_memstream(&text, &size);
    if (!from || !into)
        exit(2);
    for (int byte = getc(from); byte != EOF; byte = getc(from))
        if (byte != '\r' || ungetc(getc(from), from) != '\n')
            putc(byte ? byte : '?', into);
    fclose(from);
    if (fclose(into) != 0 || !text)
        exit(2);
    return text;
}

/* Without the white space at either end. */
static inline char *trim(char *text)
{
    size_t end = strlen(text);
    while (end > 0 && isspace((unsigned char)text[end - 1]))
        text[--end] = '\0';
    return text + strspn(text, " \t\n\r\f\v");
}

#endif
