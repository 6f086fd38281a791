/* By YOUR NAME. The handout is assignments/numbering/README.md. */
#include <stdio.h>

int main(int argc, char *argv[])
{
    (void)argc; /* Delete these two lines once you use the arguments. */
    (void)argv;

    /* TODO: Open both files, copy the lines with their numbers, and close the files. */
    return 0;
}
