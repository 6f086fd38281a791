#include <ctype.h>
#include <stdio.h>

int main(void)
{
    int samples[] = {'a', 'Z', '7', ' ', '!', 200, EOF};
    for (int i = 0; i < 7; i++) {
        int c = samples[i];
        printf("%d %d %d %d %d %d\n", isalpha(c), isdigit(c), (isdigit)(c), isspace(c), ispunct(c),
               toupper(c));
    }
    return 0;
}
