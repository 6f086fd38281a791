#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char *word, letter;
    int used;
    double x;
    while (scanf("%ms %c %lf%n\n", &word, &letter, &x, &used) == 3) {
        printf("%s %c %g %d\n", word, letter, x, used);
        free(word);
    }
    puts("end");
    return 0;
}
