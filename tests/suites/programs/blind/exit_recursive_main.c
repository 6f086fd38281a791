#include <stdio.h>

int depth;
int main(void)
{
    printf("depth %d\n", depth);
    if (depth++ < 3)
        printf("inner gave %d\n", main());
    fprintf(stderr, "ERROR: this line is only text, runtime error: none\n");
}
