#include <stdio.h>
#include <unistd.h>

int main(void)
{
    printf("partial ");
    write(1, "raw one\n", 8);
    fputs("error\n", stderr);
    printf("line\n");
    write(1, "raw two\n", 8);
    printf("no newline");
    return 0;
}
