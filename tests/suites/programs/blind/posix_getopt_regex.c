#include <getopt.h>
#include <regex.h>
#include <stdio.h>

int main(void)
{
    char *args[] = {"find", "ab123", "-v", "--match=([a-z]+)([0-9]+)", "-q", NULL}, why[60];
    struct option options[] = {{"match", required_argument, NULL, 'm'}, {0}};
    const char *pattern = "";
    regex_t re;
    regmatch_t at[3];
    for (int c; (c = getopt_long(5, args, "vm:", options, NULL)) != -1;) {
        printf("%c %d\n", c, optind);
        if (c == 'm')
            pattern = optarg;
    }
    regcomp(&re, pattern, REG_EXTENDED);
    if (regexec(&re, args[optind], 3, at, 0) == 0)
        printf("%d %d\n", at[2].rm_so, at[2].rm_eo);
    regerror(regexec(&re, "!", 0, NULL, 0), &re, why, sizeof why);
    puts(why);
    regfree(&re);
    return 0;
}
