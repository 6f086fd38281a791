/* Made-up example. Deserves: full marks. */
/* Referees rock-paper-scissors. By Amara Okafor. */
#include <stdio.h>
#include <string.h>

#define WORD_SIZE 31

void ask_move(const char *name, char *move)
{
    printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", name);
    scanf("%30s", move);
}

const char *winning_line(const char *mine, const char *theirs)
{
    if (strcmp(mine, "Rock") == 0 && strcmp(theirs, "Scissors") == 0)
        return "Rock breaks scissors!";
    if (strcmp(mine, "Paper") == 0 && strcmp(theirs, "Rock") == 0)
        return "Paper covers rock!";
    if (strcmp(mine, "Scissors") == 0 && strcmp(theirs, "Paper") == 0)
        return "Scissors cut paper!";
    return NULL;
}

int main(void)
{
    char name1[WORD_SIZE], name2[WORD_SIZE], move1[WORD_SIZE], move2[WORD_SIZE];
    char again = 'n';
    int round = 1;

    printf("Let's play Rock-Paper-Scissors!\n");
    do {
        printf("\nRock-Paper-Scissors Round %d!\n\n", round++);
        printf("Player one, please enter your name: ");
        scanf("%30s", name1);
        printf("Player two, please enter your name: ");
        scanf("%30s", name2);
        ask_move(name1, move1);
        ask_move(name2, move2);
        if (winning_line(move1, move2))
            printf("%s\n%s wins!\n", winning_line(move1, move2), name1);
        else if (winning_line(move2, move1))
            printf("%s\n%s wins!\n", winning_line(move2, move1), name2);
        else
            printf("It's a tie!\n");
        printf("\nDo you want to play again (y/n): ");
    } while (scanf(" %c", &again) == 1 && again == 'y');
    printf("Thanks for playing!\n");
    return 0;
}
