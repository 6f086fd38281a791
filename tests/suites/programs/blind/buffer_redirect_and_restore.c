#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void)
{
    int saved = dup(1), log = creat("log.txt", 0644);
    puts("before");
    fflush(stdout);
    dup2(log, 1);
    close(log);
    puts("in the file");
    fflush(stdout);
    dup2(saved, 1);
    close(saved);
    puts("after");
    fflush(stdout);
    freopen("rest.txt", "w", stdout);
    printf("descriptor %d\n", fileno(stdout));
    return fclose(stdout);
}
