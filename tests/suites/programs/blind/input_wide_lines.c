#include <locale.h>
#include <stdio.h>
#include <wchar.h>
#include <wctype.h>

int main(void)
{
    wchar_t line[40];
    setlocale(LC_ALL, "");
    wprintf(L"words → ");
    while (fgetws(line, 40, stdin)) {
        for (wchar_t *p = line; *p; p++)
            putwchar(towupper(*p));
        wprintf(L"%zu → ", wcslen(line));
    }
    wprintf(L"%d %d\n", fwide(stdin, 0), fwide(stdout, 0));
    return 0;
}
