#include <stdio.h>

int main(void)
{
    int n, r, total = 0;
    while (printf("number? "), (r = scanf("%d", &n)) != EOF) {
        if (r == 1) {
            total += n;
            continue;
        }
        char junk[20];
        scanf("%19[^\n]", junk);
        printf("bad [%s]\n", junk);
    }
    printf("total %d eof %d error %d\n", total, !!feof(stdin), ferror(stdin));
    return 0;
}
