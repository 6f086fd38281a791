#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char *text = NULL;
    size_t room = 0;
    ssize_t n = getline(&text, &room, stdin);
    printf("%zd %zu %s", n, room, text);
    while ((n = getdelim(&text, &room, ';', stdin)) > 0)
        printf("%zd [%s]\n", n, text);
    free(text);
    return 0;
}
