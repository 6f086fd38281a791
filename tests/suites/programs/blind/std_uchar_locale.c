#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>
#include <wctype.h>

int main(void)
{
    printf("%s %zu\n", setlocale(LC_ALL, NULL), MB_CUR_MAX);
    setlocale(LC_ALL, "");
    printf("%s %zu [%s]\n", nl_langinfo(CODESET), MB_CUR_MAX, localeconv()->decimal_point);
    mbstate_t state = {0};
    char16_t high = 0, low = 0;
    char out[8] = "";
    long a = mbrtoc16(&high, "😀", 4, &state), b = mbrtoc16(&low, "", 1, &state);
    printf("%ld %ld %x %x\n", a, b, high, low);
    size_t n = c32rtomb(out, towupper(U'é'), &state);
    printf("%zu %s %d\n", n, out, !!iswalpha(L'ж'));
    return 0;
}
