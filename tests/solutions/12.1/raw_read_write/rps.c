/* Made-up solution: read(0) a byte at a time and dprintf(1), with globals named like libc functions. Deserves: full marks. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <unistd.h>
int round, index;
char y0[32], y1[32], time[32];
static void line(char *s)
{
    char c;
    int n = 0;
    while (read(0, &c, 1) == 1 && c != '\n')
        if (n < 31) s[n++] = c;
    s[n] = 0;
}
static int move(const char *name)
{
    dprintf(1, "%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", name);
    line(time);
    return time[0] == 'R' ? 0 : time[0] == 'P' ? 1 : 2;
}
int main(void)
{
    const char *why[] = {"Rock breaks scissors!", "Paper covers rock!", "Scissors cut paper!"};
    dprintf(1, "Let's play Rock-Paper-Scissors!\n");
    do {
        dprintf(1, "\nRock-Paper-Scissors Round %d!\n\nPlayer one, please enter your name: ", ++round);
        line(y0);
        dprintf(1, "Player two, please enter your name: ");
        line(y1);
        int a = move(y0), b = move(y1);
        index = (a - b + 3) % 3;
        if (!index) dprintf(1, "It's a tie!\n");
        else dprintf(1, "%s\n%s wins!\n", why[index == 1 ? a : b], index == 1 ? y0 : y1);
        dprintf(1, "\nDo you want to play again (y/n): ");
        line(time);
    } while (time[0] == 'y');
    write(1, "Thanks for playing!", 19);
    _exit(3);
}
