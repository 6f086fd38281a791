/* Made-up example. Deserves: less, because the play-again prompt lacks its final space. */
// rps game by Priya Nair
#include <stdio.h>
#include <string.h>

int main()
{
    char p1[50], p2[50], m1[20], m2[20];
    char again = 'y';
    int n = 0;
    printf("Let's play Rock-Paper-Scissors!\n");
    while (again == 'y') {
        n++;
        printf("\nRock-Paper-Scissors Round %d!\n\n", n);
        printf("Player one, please enter your name: ");
        scanf("%s", p1);
        printf("Player two, please enter your name: ");
        scanf("%s", p2);
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", p1);
        scanf("%s", m1);
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", p2);
        scanf("%s", m2);
        if (strcmp(m1, m2) == 0)
            printf("It's a tie!\n");
        else if (m1[0] == 'R' && m2[0] == 'S')
            printf("Rock breaks scissors!\n%s wins!\n", p1);
        else if (m1[0] == 'S' && m2[0] == 'R')
            printf("Rock breaks scissors!\n%s wins!\n", p2);
        else if (m1[0] == 'P' && m2[0] == 'R')
            printf("Paper covers rock!\n%s wins!\n", p1);
        else if (m1[0] == 'R' && m2[0] == 'P')
            printf("Paper covers rock!\n%s wins!\n", p2);
        else if (m1[0] == 'S' && m2[0] == 'P')
            printf("Scissors cut paper!\n%s wins!\n", p1);
        else
            printf("Scissors cut paper!\n%s wins!\n", p2);
        printf("\nDo you want to play again (y/n):");
        scanf(" %c", &again);
    }
    printf("Thanks for playing!\n");
    return 0;
}
