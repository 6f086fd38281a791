#include <stdio.h>
#include <string.h>
#include <termios.h>

int main(void)
{
    struct termios before, quiet;
    char secret[40] = "", line[40];
    int terminal = tcgetattr(0, &before) == 0;
    if (terminal) {
        quiet = before;
        quiet.c_lflag &= ~ECHO;
        tcsetattr(0, TCSAFLUSH, &quiet);
    }
    printf("password: ");
    fgets(secret, sizeof secret, stdin);
    if (terminal)
        tcsetattr(0, TCSANOW, &before);
    printf("\n%zu characters\n", strlen(secret) - 1);
    while (fgets(line, sizeof line, stdin))
        printf("said %s", line);
    return 0;
}
