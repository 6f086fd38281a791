/* The output is the expected one, but for white space at its very start and end. */
#include "checker.h"

int main(int count, char **paths)
{
    return count != 4 || strcmp(trim(read_text(paths[2])), trim(read_text(paths[3]))) != 0;
}
