#include <stdio.h>
#include <sys/select.h>
#include <unistd.h>

int main(void)
{
    char text[100];
    for (;;) {
        fd_set set;
        struct timeval patience = {5, 0};
        FD_ZERO(&set);
        FD_SET(0, &set);
        if (select(1, &set, NULL, NULL, &patience) != 1)
            return 1;
        ssize_t n = read(0, text, sizeof text);
        if (n <= 0)
            break;
        fwrite(text, 1, n, stdout);
    }
    puts("closed");
    return 0;
}
