#define _GNU_SOURCE
#include <stdio.h>
#include <time.h>

int main(void)
{
    struct tm t = {.tm_year = 100, .tm_mon = 1, .tm_mday = 30, .tm_hour = 25}, u = {0};
    char text[80];
    time_t when = mktime(&t);
    strftime(text, sizeof text, "%F %T %a %j %Z", &t);
    printf("%ld %s\n%s", (long)when, text, ctime(&when));
    char *rest = strptime("1999-12-31 rest", "%Y-%m-%d", &u);
    printf("[%s] %.0f\n", rest, difftime(when, timegm(&u)));
    return 0;
}
