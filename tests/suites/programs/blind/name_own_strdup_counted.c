#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int copies;
char *strdup(const char *s)
{
    copies++;
    return strcpy(malloc(strlen(s) + 1), s);
}
int strcasecmp(const char *a, const char *b)
{
    return 1000 + *a - *b;
}
int main(void)
{
    char word[] = "kept", *a = strdup(word);
    printf("%s %d %d\n", a, copies, strcasecmp(a, word + 1));
    free(a);
    return 0;
}
