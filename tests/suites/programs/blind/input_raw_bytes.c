#include <stdio.h>
#include <unistd.h>

int main(void)
{
    char c;
    int length = 0;
    write(1, "> ", 2);
    while (read(0, &c, 1) == 1) {
        if (c != '\n') {
            length++;
            continue;
        }
        dprintf(1, "%d\n> ", length);
        length = 0;
    }
    write(1, "bye\n", 4);
    return 0;
}
