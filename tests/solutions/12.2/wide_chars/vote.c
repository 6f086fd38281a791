/* Made-up solution: wide-character input and output, names that differ only in case, goto, and no final newline. Deserves: full marks. */
#include <stdio.h>
#include <wchar.h>
#include <wctype.h>
static const wchar_t *name[] = {L"ann", L"Ann", L"ANN"};
unsigned long select[3];
int main(void)
{
    wchar_t line[8];
    fputws(L"***Voting Machine!***\n", stdout);
menu:
    for (int i = 0; i < 3; i++) wprintf(L"\nCandidate %c: %ls", 'A' + i, name[i]);
    wprintf(L"\n\nEnter your choice (A-C) or X to exit: ");
    fflush(stdout);
    if (fgetws(line, 8, stdin) && towupper(line[0]) != L'X') {
        unsigned i = towupper(line[0]) - L'A';
        if (i < 3) select[i]++, wprintf(L"You chose candidate %ls\n", name[i]);
        else wprintf(L"Invalid input. Please enter A-C or X\n");
        goto menu;
    }
    wprintf(L"\n***Election Results!***");
    for (int i = 0; i < 3; i++) wprintf(L"\n%ls: %lu", name[i], select[i]);
    return 1;
}
