/* Referees rock-paper-scissors between two people at one keyboard. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 128 };

typedef enum { ROCK, PAPER, SCISSORS, NOT_A_MOVE } move;

/* Reads one line, without its newline. Returns false at the end of the input. */
static bool read_line(char line[LINE_SIZE])
{
    fflush(stdout);
    if (fgets(line, LINE_SIZE, stdin) == NULL)
        return false;
    if (strchr(line, '\n') == NULL) {
        /* The line was too long to fit. Its tail must not be taken for the next answer. */
        int skipped;
        do {
            skipped = getchar();
        } while (skipped != '\n' && skipped != EOF);
    }
    line[strcspn(line, "\r\n")] = '\0';
    return true;
}

static bool same_ignoring_case(const char *a, const char *b)
{
    while (*a != '\0' && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
        a++;
        b++;
    }
    return *a == '\0' && *b == '\0';
}

static move parse_move(const char *word)
{
    if (same_ignoring_case(word, "Rock"))
        return ROCK;
    if (same_ignoring_case(word, "Paper"))
        return PAPER;
    if (same_ignoring_case(word, "Scissors"))
        return SCISSORS;
    return NOT_A_MOVE;
}

static bool ask_name(const char *which, char name[LINE_SIZE])
{
    printf("Player %s, please enter your name: ", which);
    return read_line(name);
}

/* Asks until the answer is a move. Returns false at the end of the input. */
static bool ask_move(const char *name, move *chosen)
{
    do {
        char word[LINE_SIZE];
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", name);
        if (!read_line(word))
            return false;
        *chosen = parse_move(word);
    } while (*chosen == NOT_A_MOVE);
    return true;
}

static bool beats(move a, move b)
{
    return (a == ROCK && b == SCISSORS) || (a == PAPER && b == ROCK) ||
           (a == SCISSORS && b == PAPER);
}

static void announce_winner(const char *name, move winning)
{
    if (winning == ROCK)
        puts("Rock breaks scissors!");
    else if (winning == PAPER)
        puts("Paper covers rock!");
    else
        puts("Scissors cut paper!");
    printf("%s wins!\n", name);
}

/* Returns false if the input ends before the round does. */
static bool play_round(int round)
{
    char name_one[LINE_SIZE];
    char name_two[LINE_SIZE];
    move move_one;
    move move_two;

    printf("\nRock-Paper-Scissors Round %d!\n\n", round);
    if (!ask_name("one", name_one) || !ask_name("two", name_two))
        return false;
    if (!ask_move(name_one, &move_one) || !ask_move(name_two, &move_two))
        return false;

    if (beats(move_one, move_two))
        announce_winner(name_one, move_one);
    else if (beats(move_two, move_one))
        announce_winner(name_two, move_two);
    else
        puts("It's a tie!");
    return true;
}

static bool wants_another_round(void)
{
    char answer[LINE_SIZE];
    printf("\nDo you want to play again (y/n): ");
    return read_line(answer) && tolower((unsigned char)answer[0]) == 'y';
}

int main(void)
{
    puts("Let's play Rock-Paper-Scissors!");
    int round = 1;
    while (play_round(round) && wants_another_round())
        round++;
    puts("Thanks for playing!");
    return 0;
}
