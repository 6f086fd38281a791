#include <stdio.h>
#include <unistd.h>

int main(void)
{
    char text[100];
    ssize_t n;
    printf("this prompt is not flushed: ");
    while ((n = read(0, text, sizeof text)) > 0)
        write(1, text, n);
    puts("end");
    return 0;
}
