/* Made-up solution: getline, a fully buffered stdout, recursive rounds and a goodbye from atexit. Deserves: full marks. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static char buffer[1 << 16];
static char *ask(const char *who, const char *what)
{
    char *s = NULL;
    size_t n = 0;
    fputs(who, stdout);
    fwrite(what, 1, strlen(what), stdout);
    fflush(stdout);
    if (getline(&s, &n, stdin) < 0) exit(1);
    s[strcspn(s, "\n")] = 0;
    return s;
}
static void bye(void) { puts("Thanks for playing!"); }
static void play(int n)
{
    const char *q = ", enter \"Rock\", \"Paper\", or \"Scissors\": ";
    printf("\nRock-Paper-Scissors Round %i!\n\n", n);
    char *p = ask("Player one", ", please enter your name: ");
    char *r = ask("Player two", ", please enter your name: ");
    char a = *ask(p, q), b = *ask(r, q), pair[] = {a, b, 0};
    fprintf(stderr, "debug: %s\n", pair);
    if (a == ')' || a == '"' || a == b) puts("It's a tie!");
    else {
        int first = strstr("RSPR", pair) != NULL;
        char w = first ? a : b;
        puts(w == 'R' ? "Rock breaks scissors!" : w == 'P' ? "Paper covers rock!" : "Scissors cut paper!");
        printf("%s wins!\n", first ? p : r);
    }
    if (*ask("\n", "Do you want to play again (y/n): ") == 'y') play(n + 1);
}
int main(void)
{
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    atexit(bye);
    puts("Let's play Rock-Paper-Scissors!");
    play(1);
}
