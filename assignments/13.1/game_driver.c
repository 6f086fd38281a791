/* Part (b). A scenario is: coins, rounds, player 1's moves, player 2's moves. Each list of moves is
 * a string of digits, and starts again when it runs out. */
#include "coin_game.h"
#include "runtime/driver.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *moves[2];
static long move_count[2];
static long calls[2];

static int move_at(int player, long index)
{
    long count = move_count[player];
    return moves[player][(index % count + count) % count] - '0';
}

int get_player1_move(void)
{
    int coins = move_at(0, calls[0]++);
    driver_tell("it called get_player1_move(), and got %d", coins);
    return coins;
}

/* The linker takes this one in place of the student's. */
int get_player2_move(int round)
{
    calls[1]++;
    driver_tell("it called get_player2_move(%d), and got %d", round, move_at(1, round - 1L));
    return move_at(1, round - 1L);
}

void driver_play(const char *scenario)
{
    char *rest = NULL;
    coin_game game;
    game.starting_coins = (int)strtol(scenario, &rest, 10);
    game.max_rounds = (int)strtol(rest, &rest, 10);
    for (int player = 0; player < 2; player++) {
        moves[player] = rest + 1;
        move_count[player] = (long)strcspn(moves[player], " ");
        rest += 1 + move_count[player];
        calls[player] = 0;
    }
    play_game(&game);
}

/* The result that the text gives, however it is worded: the last one, if it gives several. */
static const char *meaning_of(const char *text)
{
    const char *meaning = "no result";
    const char *player = NULL;
    for (const char *at = text; *at; at++) {
        bool starts_word = at == text || !isalpha((unsigned char)at[-1]);
        if (*at == '\n')
            player = NULL;
        else if (strncasecmp(at, "player", strlen("player")) == 0)
            player = at + strlen("player") + strspn(at + strlen("player"), " #");
        else if (starts_word && (strncasecmp(at, "tie", 3) == 0 || strncasecmp(at, "draw", 4) == 0))
            meaning = "a tie";
        else if (player && (strncasecmp(at, "win", 3) == 0 || strncasecmp(at, "won", 3) == 0))
            meaning = *player == '1' || strncasecmp(player, "one", 3) == 0   ? "player 1"
                      : *player == '2' || strncasecmp(player, "two", 3) == 0 ? "player 2"
                                                                             : meaning;
    }
    return meaning;
}

void driver_report(void)
{
    driver_fact("calls to get_player1_move", "%ld", calls[0]);
    driver_fact("calls to get_player2_move", calls[1] == 0  ? "none"
                                             : calls[0] > 0 ? "some"
                                                            : "some, but in no game with player 1");
    driver_fact("meaning", "%s", meaning_of(driver_printed()));
    driver_fact_printed();
}
