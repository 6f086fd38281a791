/* Reads from the source without checking that it opened.
 * Caught by: clean-run, crash */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Goes a character at a time, so that no line is too long. */
static void copy_numbered(FILE *source, FILE *target)
{
    long line = 0;
    bool at_start = true;
    int c;

    while ((c = fgetc(source)) != EOF) {
        if (at_start) {
            line++;
            fprintf(target, "%ld: ", line);
        }
        fputc(c, target);
        at_start = (c == '\n');
    }
}

int main(int argc, char *argv[])
{
    if (argc != 3) {
        fputs("usage: numbering SOURCE TARGET\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *source = fopen(argv[1], "r");
    FILE *target = fopen(argv[2], "w");
    if (target == NULL) {
        fprintf(stderr, "cannot open %s\n", argv[2]);
        fclose(source);
        return EXIT_FAILURE;
    }

    copy_numbered(source, target);

    bool failed = ferror(source) || ferror(target);
    fclose(source);
    if (fclose(target) != 0 || failed) {
        fprintf(stderr, "cannot copy %s to %s\n", argv[1], argv[2]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
