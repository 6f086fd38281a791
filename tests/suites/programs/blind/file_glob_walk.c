#define _GNU_SOURCE
#include <fnmatch.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>

static int counts[2];
static int visit(const char *path, const struct stat *s, int kind, struct FTW *at)
{
    counts[kind == FTW_DP]++;
    return remove(path);
}
int main(void)
{
    const char *names[] = {"t/b.c", "t/a.c", "t/.h.c", "t/a.h"};
    glob_t found;
    mkdir("t", 0700);
    for (int i = 0; i < 4; i++)
        fclose(fopen(names[i], "w"));
    glob("t/*.c", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        printf("%s %d\n", found.gl_pathv[i], fnmatch("*a.?", found.gl_pathv[i], 0));
    globfree(&found);
    int r = nftw("t", visit, 4, FTW_DEPTH | FTW_PHYS);
    printf("%d %d %d\n", r, counts[0], counts[1]);
    return 0;
}
