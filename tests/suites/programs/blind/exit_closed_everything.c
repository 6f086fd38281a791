#include <stdio.h>
#include <unistd.h>

int main(void)
{
    puts("closing");
    fclose(stdout);
    fclose(stderr);
    fclose(stdin);
    for (int fd = 3; fd < 1024; fd++)
        close(fd);
    FILE *f = fopen("last.txt", "w");
    fprintf(f, "descriptor %d\n", fileno(f));
    fclose(f);
    return -1;
}
