/* What `make run` links with your file: you type player 1's moves. */
#include "coin_game.h"

#include <stdio.h>
#include <stdlib.h>

static int ask_number(const char *question, int least, int most)
{
    for (;;) {
        char line[64];
        printf("%s (%d to %d): ", question, least, most);
        fflush(stdout);
        if (fgets(line, sizeof line, stdin) == NULL)
            exit(EXIT_SUCCESS);
        long number = strtol(line, NULL, 10);
        if (number >= least && number <= most)
            return (int)number;
    }
}

int get_player1_move(void)
{
    return ask_number("Player 1 spends", 1, 3);
}

int main(void)
{
    coin_game game;
    game.starting_coins = ask_number("Starting coins", 3, 1000);
    game.max_rounds = ask_number("Rounds", 1, 2000);
    play_game(&game);
    return 0;
}
