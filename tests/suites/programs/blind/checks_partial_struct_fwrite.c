#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct R {
    char n[20];
    int a;
    double d;
    char pad;
};
int main(void)
{
    struct R r, q;
    strcpy(r.n, "Al");
    r.a = 3;
    FILE *f = fopen("d", "w+b");
    fwrite(&r, sizeof r, 1, f);
    rewind(f);
    fread(&q, sizeof q, 1, f);
    fclose(f);
    remove("d"); /* The bytes that were never set differ from run to run. */
    printf("%s %d\n", q.n, q.a);
}
