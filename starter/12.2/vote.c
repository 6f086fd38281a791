/* A voting machine, by YOUR NAME. The handout is assignments/12.2/README.md. */
#include <ctype.h>
#include <stdio.h>

int main(void)
{
    printf("***Voting Machine!***\n");

    /* Get one vote right first, and try it with: make run ASSIGN=12.2
     *
     * TODO 1: Make a counter for each candidate.
     * TODO 2: Print the menu, and read one letter.
     * TODO 3: Count the vote and say who was chosen, or print the error message.
     * TODO 4: Repeat until the letter is X or x.
     * TODO 5: Print the results. */

    return 0;
}
