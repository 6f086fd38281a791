#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>

static ssize_t shout(void *cookie, const char *text, size_t n)
{
    printf("%s %zu [%.*s]\n", (char *)cookie, n, (int)n, text);
    return n;
}
int main(void)
{
    char source[] = "3 4 5", *made, *joined;
    size_t size;
    int n;
    FILE *in = fmemopen(source, 5, "r"), *out = open_memstream(&made, &size);
    FILE *custom = fopencookie("sink", "w", (cookie_io_functions_t){.write = shout});
    while (fscanf(in, "%d", &n) == 1)
        fprintf(out, "%d,", n * n);
    fclose(in);
    fclose(out);
    asprintf(&joined, "%s%zu", made, size);
    fputs(joined, custom);
    fclose(custom);
    free(made);
    free(joined);
    return 0;
}
