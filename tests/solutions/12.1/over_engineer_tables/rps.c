/* Made-up solution: over-engineer with a growing line buffer, ungetc, tables and stderr logging. Deserves: full marks. */
#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LOG(...) fprintf(stderr, "[rps] " __VA_ARGS__)
typedef enum { ROCK, PAPER, SCISSORS, MOVE_COUNT } Move;
typedef struct { char *name; Move move; } Player;
static const struct { const char *word; Move beats; const char *boast; } RULES[] = {
    [ROCK] = {"Rock", SCISSORS, "Rock breaks scissors!"},
    [PAPER] = {"Paper", ROCK, "Paper covers rock!"},
    [SCISSORS] = {"Scissors", PAPER, "Scissors cut paper!"},
};

static char *ask(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vfprintf(stdout, format, args);
    va_end(args);
    fflush(stdout);

    int c;
    while (isspace(c = getc(stdin)))
        continue;
    if (c == EOF)
        exit(EXIT_FAILURE);
    ungetc(c, stdin);

    size_t length = 0;
    char *line = NULL;
    while ((c = fgetc(stdin)) != EOF && c != '\n') {
        line = realloc(line, length + 2);
        if (line == NULL)
            abort();
        line[length++] = (char)c;
        line[length] = '\0';
    }
    LOG("read '%s'\n", line);
    return line;
}

static Move ask_move(const Player *player)
{
    for (;;) {
        char *word = ask("%s, enter \"%s\", \"%s\", or \"%s\": ", player->name,
                         RULES[ROCK].word, RULES[PAPER].word, RULES[SCISSORS].word);
        for (Move move = ROCK; move < MOVE_COUNT; move++) {
            if (!strcmp(word, RULES[move].word)) {
                free(word);
                return move;
            }
        }
        free(word);
        puts("That is not a move.");
    }
}

static void referee(const Player players[2])
{
    for (int i = 0; i < 2; i++) {
        if (RULES[players[i].move].beats == players[1 - i].move) {
            puts(RULES[players[i].move].boast);
            fwrite(players[i].name, 1, strlen(players[i].name), stdout);
            puts(" wins!");
            return;
        }
    }
    puts("It's a tie!");
}

int main(void)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    puts("Let's play Rock-Paper-Scissors!");
    bool again = true;
    for (unsigned long round = 1; again; round++) {
        Player players[2];
        printf("\nRock-Paper-Scissors Round %lu!\n\n", round);
        for (int i = 0; i < 2; i++)
            players[i].name = ask("Player %s, please enter your name: ", i ? "two" : "one");
        for (int i = 0; i < 2; i++)
            players[i].move = ask_move(&players[i]);
        referee(players);
        free(players[0].name);
        free(players[1].name);
        char *answer = ask("\nDo you want to play again (y/n): ");
        again = tolower((unsigned char)answer[0]) == 'y';
        free(answer);
    }
    puts("Thanks for playing!");
    return EXIT_SUCCESS;
}
