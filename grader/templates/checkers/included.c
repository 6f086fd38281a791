/* The expected text is somewhere in the output. */
#include "checker.h"

int main(int count, char **paths)
{
    (void)count;
    const char *expected = trim(read_text(paths[2]));
    const char *actual = read_text(paths[3]);
    if (strstr(actual, expected))
        return 0;
    printf("It should have this in it:\n%.600s\nYours is:\n%s\n", expected,
           *actual ? actual : "(nothing)");
    return 1;
}
