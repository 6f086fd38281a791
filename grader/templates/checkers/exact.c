/* The output is the expected one byte for byte, and that includes a newline at its very end. */
#include <stdio.h>

int main(int count, char **paths)
{
    FILE *expected = count == 4 ? fopen(paths[2], "r") : NULL;
    FILE *actual = count == 4 ? fopen(paths[3], "r") : NULL;
    if (!expected || !actual)
        return 2;
    int wanted = 0;
    int given = 0;
    while (wanted == given && wanted != EOF) {
        wanted = getc(expected);
        given = getc(actual);
    }
    if (wanted == '\n' && given == EOF && getc(expected) == EOF)
        puts("A newline is missing at the very end.");
    if (wanted == EOF && given == '\n' && getc(actual) == EOF)
        puts("There is an extra newline at the very end.");
    return wanted != given;
}
