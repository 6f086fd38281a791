#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRY(call) (errno = 0, r = (call), printf("%s: %ld %d\n", #call, r, errno))
int main(void)
{
    long r;
    char c;
    close(creat("plain", 0644));
    mkdir("dir", 0755);
    close(creat("dir/x", 0644));
    TRY(open("missing", O_RDONLY));
    TRY(open("", O_RDONLY));
    TRY(open("plain/x", O_RDONLY));
    TRY(open("dir", O_WRONLY));
    TRY(open("plain", O_CREAT | O_EXCL | O_WRONLY, 0600));
    TRY(rmdir("dir"));
    TRY(unlink("dir"));
    TRY(mkdir("dir", 0700));
    TRY(rename("plain", "dir"));
    TRY(read(77, &c, 1));
    TRY(close(-1));
    TRY(chdir("plain"));
    TRY(readlink("plain", &c, 1));
    return 0;
}
