/* Compares as UNSW's autotest does, under the definitions above. */
#include "checker.h"

#ifndef IGNORED
#define IGNORED ""
#define ONLY ""
#define IGNORES_CASE 0
#define IGNORES_BLANK_LINES 0
#define IGNORES_LINE_ENDS 1
#endif

static int is_compared(char letter)
{
    return *ONLY ? strchr(ONLY, letter) != NULL : strchr(IGNORED, letter) == NULL;
}

/* Takes out, in place, what is not compared. */
static char *tidy(char *text)
{
    char *end = text;
    char *line = text;
    for (const char *at = text; *at; at++) {
        char letter = (char)(IGNORES_CASE ? tolower((unsigned char)*at) : *at);
        if (letter != '\n') {
            *end = letter;
            end += is_compared(letter);
            continue;
        }
        char *last = end;
        while (last > line && (last[-1] == ' ' || last[-1] == '\t'))
            last--;
        if (IGNORES_BLANK_LINES && last == line) {
            end = line;
            continue;
        }
        end = IGNORES_LINE_ENDS ? last : end;
        *end++ = '\n';
        line = end;
    }
    *end = '\0';
    return text;
}

int main(int count, char **paths)
{
    (void)count;
    char *expected = read_text(paths[2]);
    char *actual = read_text(paths[3]);
    if (!*expected || !*actual)
        return *expected != *actual;
    return strcmp(tidy(expected), tidy(actual)) != 0;
}
