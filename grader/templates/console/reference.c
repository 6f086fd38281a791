/* Greets people until it is told to stop. */
#include <stdio.h>
#include <string.h>

int main(void)
{
    for (;;) {
        char name[31];
        printf("Name: ");
        if (scanf("%30s", name) != 1 || strcmp(name, "quit") == 0)
            break;
        printf("Hello, %s!\n", name);
    }
    puts("Goodbye.");
    return 0;
}
