#include <stdio.h>

int main(void)
{
    char record[7];
    size_t n;
    while ((n = fread(record, 1, sizeof record, stdin)) == sizeof record)
        printf("record %c%c\n", record[0], record[5]);
    printf("%zu left, eof %d\n", n, feof(stdin));
    return 0;
}
