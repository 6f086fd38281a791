#include <stdio.h>
#include <string.h>

int main(void)
{
    char piece[5];
    printf("%d\n", fgets(piece, 1, stdin) != NULL);
    while (fgets(piece, sizeof piece, stdin))
        printf("%zu:%.*s|", strlen(piece), (int)strcspn(piece, "\n"), piece);
    printf("\nagain %d\n", getchar());
    return 0;
}
