#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

int main(void)
{
    struct stat s;
    umask(027);
    int fd = open("data", O_CREAT | O_RDWR, 0666);
    fstat(fd, &s);
    printf("%o\n", s.st_mode);
    pwrite(fd, "end\n", 4, 10);
    printf("%d %d\n", fsync(fd), ftruncate(fd, 12));
    printf("%d\n", fchmod(fd, 0604));
    close(fd);
    printf("%d\n", utime("data", &(struct utimbuf){1000, 86400}));
    stat("data", &s);
    printf("%o %ld %ld %ld\n", s.st_mode, (long)s.st_size, (long)s.st_mtime, (long)s.st_nlink);
    printf("%d %d %d\n", access("data", W_OK), access("data", X_OK), s.st_uid == geteuid());
    return 0;
}
