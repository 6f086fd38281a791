#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    const char *texts[] = {"9223372036854775808", "-0x1fz", "  077", "0x", "", "0b101"};
    for (int i = 0; i < 6; i++) {
        char *end;
        errno = 0;
        intmax_t v = strtoimax(texts[i], &end, 0);
        printf("%" PRIdMAX " %td %d\n", v, end - texts[i], errno);
    }
    imaxdiv_t d = imaxdiv(-7, 2);
    printf("%jd %jd %lu\n", d.quot, d.rem, strtoul("-1", NULL, 10));
    return 0;
}
