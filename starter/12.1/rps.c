/* Rock, paper, scissors, by YOUR NAME. The handout is assignments/12.1/README.md. */
#include <stdio.h>
#include <string.h>

int main(void)
{
    printf("Let's play Rock-Paper-Scissors!\n");

    /* Get one round right first, and try it with: make run ASSIGN=12.1
     *
     * TODO 1: Print the round's heading.
     * TODO 2: Ask for each name, and read it into an array of its own.
     * TODO 3: Ask each player for a move.
     * TODO 4: Compare the moves with strcmp, and print the outcome.
     * TODO 5: Ask whether to play again, and put the whole round in a loop.
     * TODO 6: Say goodbye. */

    return 0;
}
