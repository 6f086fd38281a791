#include <stdio.h>

int main(void)
{
    FILE *in = fopen("/dev/stdin", "r");
    int c, lines = 0;
    if (!in) {
        puts("cannot open");
        return 1;
    }
    while ((c = fgetc(in)) != EOF)
        if (c == '\n')
            printf("line %d\n", ++lines);
    fclose(in);
    return 0;
}
