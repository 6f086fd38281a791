#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void)
{
    int fd = open("map.txt", O_CREAT | O_RDWR, 0644);
    ftruncate(fd, 12);
    char *shared = mmap(NULL, 12, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0), text[13] = "";
    char *own = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || own == MAP_FAILED)
        return 1;
    strcpy(own, "hello, map!\n");
    printf("%d\n", mprotect(own, 4096, PROT_READ));
    memcpy(shared, own, 12);
    printf("%d\n", msync(shared, 12, MS_SYNC));
    read(fd, text, 12);
    printf("%s%d\n", text, shared[100]);
    munmap(shared, 12);
    munmap(own, 4096);
    return close(fd);
}
