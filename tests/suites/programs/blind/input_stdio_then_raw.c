#include <stdio.h>
#include <unistd.h>

int main(void)
{
    char text[100];
    ssize_t n;
    setvbuf(stdin, NULL, _IONBF, 0);
    if (fgets(text, sizeof text, stdin))
        printf("first %s", text);
    while ((n = read(0, text, sizeof text)) > 0)
        printf("raw %.*s", (int)n, text);
    return 0;
}
