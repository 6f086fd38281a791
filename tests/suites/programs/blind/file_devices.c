#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    unsigned char bytes[16] = {1};
    int zero = open("/dev/zero", O_RDONLY), noise = open("/dev/urandom", O_RDONLY);
    long n = read(zero, bytes, 16);
    printf("%ld %d\n", n, bytes[0]);
    printf("%zd\n", read(noise, bytes, 16));
    FILE *null = fopen("/dev/null", "w+");
    printf("%d\n", fprintf(null, "gone"));
    rewind(null);
    printf("%d\n", fgetc(null));
    fflush(stdout);
    FILE *out = fopen("/dev/stdout", "a"), *err = fopen("/dev/stderr", "a");
    fputs("by name\n", out);
    fclose(out);
    fputs("error by name\n", err);
    fclose(err);
    fclose(null);
    close(zero);
    return close(noise);
}
