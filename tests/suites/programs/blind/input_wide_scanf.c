#include <locale.h>
#include <stdio.h>
#include <wchar.h>

int main(void)
{
    wchar_t name[20];
    int age;
    wint_t c;
    setlocale(LC_CTYPE, "C.UTF-8");
    printf("name and age: ");
    if (wscanf(L"%19ls %d", name, &age) == 2)
        printf("%ls is %d\n", name, age);
    ungetwc(L'ß', stdin);
    while ((c = getwchar()) != WEOF)
        printf("%x ", c);
    putchar('\n');
    return 0;
}
