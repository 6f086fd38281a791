#include <stdio.h>

int main(void)
{
    FILE *copy = fopen("copy.txt", "w");
    int c, n;
    while ((c = getchar()) != EOF)
        fputc(c, copy);
    fclose(copy);
    if (!freopen("copy.txt", "r", stdin))
        return 1;
    while (scanf("%d", &n) == 1)
        printf("%d at %ld on %d\n", n, ftell(stdin), fileno(stdin));
    fclose(stdin);
    return 0;
}
