#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int flags = fcntl(0, F_GETFL);
    char text[100];
    fcntl(0, F_SETFL, flags | O_NONBLOCK);
    ssize_t n = read(0, text, sizeof text);
    int why = n < 0 ? errno : 0;
    fcntl(0, F_SETFL, flags);
    if (n > 0)
        fwrite(text, 1, n, stdout);
    while ((n = read(0, text, sizeof text)) > 0)
        fwrite(text, 1, n, stdout);
    printf("expected outcome %d\n", why == 0 || why == EAGAIN);
    return 0;
}
