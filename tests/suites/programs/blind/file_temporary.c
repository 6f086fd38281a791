#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(void)
{
    char file[] = "/tmp/noteXXXXXX", folder[] = "dirXXXXXX", word[10] = "";
    fpos_t mark;
    FILE *f = tmpfile();
    fputs("skip ", f);
    fgetpos(f, &mark);
    fputs("keep", f);
    fsetpos(f, &mark);
    fscanf(f, "%9s", word);
    printf("%s %ld\n", word, ftell(f));
    fclose(f);
    int fd = mkstemp(file);
    printf("%d %d\n", fd, unlink(file));
    close(fd);
    printf("%d\n", mkdtemp(folder) != NULL);
    char *full = realpath(folder, NULL), *here = getcwd(NULL, 0);
    printf("%d\n", strncmp(full, here, strlen(here)));
    free(full);
    free(here);
    return rmdir(folder);
}
