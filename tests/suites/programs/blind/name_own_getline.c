#define _POSIX_C_SOURCE 1
#include <stdio.h>

int getline(char s[], int limit)
{
    int c, i = 0;
    while (i < limit - 1 && (c = getchar()) != EOF)
        if ((s[i++] = c) == '\n')
            break;
    s[i] = 0;
    return i;
}
int main(void)
{
    char line[40];
    int n;
    while ((n = getline(line, sizeof line)) > 0)
        printf("%d %s", n, line);
    return 0;
}
