/* Forgets that a tab ends a word.
 * Caught by: answers, wrong-output */
#include <stdbool.h>
#include <stdio.h>

int main(void)
{
    long lines = 0;
    long words = 0;
    long bytes = 0;
    bool in_word = false;
    int c; /* Not a char: it must also hold EOF. */

    while ((c = getchar()) != EOF) {
        bytes++;
        if (c == '\n')
            lines++;
        if (c == ' ' || c == '\n') {
            in_word = false;
        } else if (!in_word) {
            in_word = true;
            words++;
        }
    }
    printf("%ld %ld %ld\n", lines, words, bytes);
    return 0;
}
