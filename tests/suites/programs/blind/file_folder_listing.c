#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void)
{
    struct dirent **list;
    mkdir("box", 0755);
    mkdir("box/inner", 0755);
    DIR *dir = opendir("box");
    close(openat(dirfd(dir), "b é.txt", O_CREAT | O_WRONLY, 0644));
    close(creat("a", 0644));
    printf("%d\n", rename("a", "box/inner/a"));
    int n = 0;
    rewinddir(dir);
    while (readdir(dir))
        n++;
    closedir(dir);
    printf("%d entries\n", n);
    chdir("box");
    n = scandir(".", &list, NULL, alphasort);
    for (int i = 0; i < n; i++) {
        puts(list[i]->d_name);
        free(list[i]);
    }
    free(list);
    return 0;
}
