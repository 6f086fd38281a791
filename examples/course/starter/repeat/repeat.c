/* By YOUR NAME. The handout is assignments/repeat/README.md. */
#include <stdio.h>

int main(int argc, char *argv[])
{
    (void)argc; /* Delete these two lines once you use the arguments. */
    (void)argv;

    /* TODO: Check the arguments, and repeat the text. */
    return 0;
}
