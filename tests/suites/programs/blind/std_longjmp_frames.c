#include <setjmp.h>
#include <stdio.h>
#include <string.h>

static jmp_buf back;
static void dive(int depth)
{
    char pad[300];
    memset(pad, depth, sizeof pad);
    if (depth == 40)
        longjmp(back, pad[299]);
    dive(depth + 1);
}
static int reuse(void)
{
    char wide[20000];
    memset(wide, 1, sizeof wide);
    return wide[0] + wide[19999];
}
int main(void)
{
    switch (setjmp(back)) {
    case 0:
        dive(0);
        break;
    case 40:
        printf("back %d\n", reuse());
    }
    return 0;
}
