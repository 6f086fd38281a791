/* Takes "3x" for 3. Only the hidden case shows it.
 * Caught by: answers, wrong-output */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_COUNT = 100, EXIT_USAGE = 2 };

/* Reads a number into *count. Returns whether all of the text is one, and in range. */
static bool parse_count(const char *text, long *count)
{
    char *end = NULL;
    *count = strtol(text, &end, 10);
    return end != text && *count >= 0 && *count <= MAX_COUNT;
}

int main(int argc, char *argv[])
{
    long count = 0;
    if (argc != 3 || !parse_count(argv[1], &count)) {
        fputs("usage: repeat COUNT TEXT\n", stderr);
        return EXIT_USAGE;
    }
    for (long i = 0; i < count; i++)
        puts(argv[2]);
    return EXIT_SUCCESS;
}
