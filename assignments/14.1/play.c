/* What `make run` links with your strategy: you play against it at the keyboard. */
#include "rps_player.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 1000 };

/* Returns -1 to stop. */
static int ask_move(void)
{
    static const char letters[] = "rps";
    char letter = 0;
    printf("Your move (r, p or s; anything else stops): ");
    fflush(stdout);
    const char *found = scanf(" %c%*[^\n]", &letter) == 1 ? strchr(letters, tolower(letter)) : NULL;
    return found != NULL ? (int)(found - letters) : -1;
}

int main(void)
{
    static const char *const names[] = {"rock", "paper", "scissors"};
    static rps_move yours[ROUNDS];
    void *state = student_player.create != NULL ? student_player.create() : NULL;
    int lead = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        rps_move reply = student_player.make_selection(state, yours, round);
        if (reply > RPS_SCISSORS) {
            printf("The strategy returned %d, which is not a move.\n", (int)reply);
            break;
        }
        int move = ask_move();
        if (move < 0)
            break;
        yours[round] = (rps_move)move;
        lead += (move - (int)reply + 4) % 3 - 1;
        printf("The strategy plays %s. Your lead is %+d.\n", names[reply], lead);
    }
    if (student_player.destroy != NULL)
        student_player.destroy(state);
    return 0;
}
