#include <stdio.h>
#include <unistd.h>

static char room[256];
int main(void)
{
    setvbuf(stdout, room, _IOFBF, sizeof room);
    setvbuf(stderr, NULL, _IOLBF, 0);
    for (int i = 0; i < 40; i++) {
        printf("row %05d\n", i);
        if (i % 15 == 0)
            write(1, "*\n", 2);
    }
    fputs("held ", stderr);
    write(2, "direct\n", 7);
    fputs("released\n", stderr);
    return 0;
}
