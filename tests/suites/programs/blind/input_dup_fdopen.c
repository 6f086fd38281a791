#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int copy = dup(0);
    char word[20];
    fclose(stdin);
    FILE *in = fdopen(copy, "r");
    printf("from %d: ", copy);
    fflush(stdout);
    while (fscanf(in, "%19s", word) == 1)
        printf("(%s)\n", word);
    return fclose(in);
}
