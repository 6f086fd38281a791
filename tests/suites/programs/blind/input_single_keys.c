#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>

int main(void)
{
    struct termios before, keys;
    int c, pending = -1, terminal = tcgetattr(0, &before) == 0;
    if (terminal) {
        keys = before;
        keys.c_lflag &= ~(ICANON | ECHO);
        keys.c_cc[VMIN] = 1;
        keys.c_cc[VTIME] = 0;
        tcsetattr(0, TCSANOW, &keys);
    }
    while ((c = getchar()) != EOF && c != '\n')
        printf("key %c\n", c);
    if (terminal)
        tcsetattr(0, TCSADRAIN, &before);
    while ((c = getchar()) != EOF)
        putchar(c);
    ioctl(0, FIONREAD, &pending);
    printf("%d pending\n", pending);
    return 0;
}
