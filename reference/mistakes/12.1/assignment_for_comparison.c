/* Made-up mistake: = where == is meant.
 * Caught by: outcomes, wrong-output
 * Score: 8.57 */
#include <stdio.h>
#include <string.h>

int main(void)
{
    char name1[31], name2[31];
    char move1[16], move2[16];
    char again = 'y';
    int round = 1;

    printf("Let's play Rock-Paper-Scissors!\n");
    while (again == 'y') {
        printf("\nRock-Paper-Scissors Round %d!\n\n", round);
        printf("Player one, please enter your name: ");
        scanf("%s", name1);
        printf("Player two, please enter your name: ");
        scanf("%s", name2);
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", name1);
        scanf("%s", move1);
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", name2);
        scanf("%s", move2);

        if (strcmp(move1, move2) == 0)
            printf("It's a tie!\n");
        else if (move1[0] == 'R' && move2[0] == 'S')
            printf("Rock breaks scissors!\n%s wins!\n", name1);
        else if (move1[0] == 'S' && (move2[0] = 'R'))
            printf("Rock breaks scissors!\n%s wins!\n", name2);
        else if (move1[0] == 'P' && move2[0] == 'R')
            printf("Paper covers rock!\n%s wins!\n", name1);
        else if (move1[0] == 'R' && move2[0] == 'P')
            printf("Paper covers rock!\n%s wins!\n", name2);
        else
            printf("Scissors cut paper!\n%s wins!\n", move1[0] == 'S' ? name1 : name2);

        printf("\nDo you want to play again (y/n): ");
        scanf(" %c", &again);
        round++;
    }
    printf("Thanks for playing!\n");
    return 0;
}
