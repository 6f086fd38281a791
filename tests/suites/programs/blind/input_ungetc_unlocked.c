#define _GNU_SOURCE
#include <stdio.h>

int main(void)
{
    char line[40];
    int c;
    ungetc('#', stdin);
    flockfile(stdin);
    while ((c = getc_unlocked(stdin)) != EOF) {
        ungetc(c == 'b' ? 'B' : c, stdin);
        if (fgets_unlocked(line, sizeof line, stdin))
            fputs_unlocked(line, stdout);
    }
    funlockfile(stdin);
    ungetc('!', stdin);
    printf("%d ", feof(stdin));
    printf("%c\n", getchar_unlocked());
    return 0;
}
