#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

extern char **environ;
int main(int argc, char **argv, char **envp)
{
    static char entry[] = "COLOUR=red";
    time_t zero = 0;
    printf("%d %d %d\n", argc, envp == environ, getenv("NO_SUCH_SETTING") == NULL);
    putenv(entry);
    setenv("COLOUR", "blue", 0);
    entry[7] = 'b';
    puts(getenv("COLOUR"));
    unsetenv("COLOUR");
    printf("%d\n", setenv("A=B", "x", 1));
    setenv("TZ", "EST5", 1);
    tzset();
    printf("%d %s\n", localtime(&zero)->tm_hour, tzname[0]);
    clearenv();
    printf("%d\n", environ == NULL);
    return 0;
}
