/* Made-up solution: copies the players and each history, asks the second first, passes NULL for no history, and words the result without a sign. Deserves: full marks. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "rps_match.h"

const int NTRIAL = 1000;

static int score(rps_move a, rps_move b)
{
    if (a == b)
        return 0;
    return a == (b + 1) % 3 ? 1 : -1;
}

static rps_move ask(rps_player player, void *state, const rps_move *moves, size_t count)
{
    rps_move *copy = count ? malloc(count * sizeof *copy) : NULL;
    if (copy) memcpy(copy, moves, count * sizeof *copy);
    rps_move move = player.make_selection(state, copy, count);
    free(copy);
    return move;
}

int play_rounds(const rps_player *first, const rps_player *second, int rounds)
{
    rps_move *moves1 = malloc(rounds * sizeof(rps_move));
    rps_move *moves2 = malloc(rounds * sizeof(rps_move));
    void *state1 = first->create ? first->create() : NULL;
    void *state2 = second->create ? second->create() : NULL;
    int result = 0;

    for (int i = 0; i < rounds; i++) {
        moves2[i] = ask(*second, state2, moves1, i);
        moves1[i] = ask(*first, state1, moves2, i);
        result += score(moves1[i], moves2[i]);
    }
    if (first->destroy)
        first->destroy(state1);
    if (second->destroy)
        second->destroy(state2);
    free(moves1);
    free(moves2);
    return result;
}

int play_match(const rps_player *first, const rps_player *second)
{
    return play_rounds(first, second, NTRIAL);
}

int main(void)
{
    rps_player one = rps_bot_no_repeat, two = student_player;
    int n = play_rounds(&one, &two, 10000);
    if (n == 0) puts("After 10,000 rounds it is a draw, by 0.");
    else printf("After 10,000 rounds, player %d is ahead by %d.\n", n > 0 ? 1 : 2, abs(n));
    return 0;
}
