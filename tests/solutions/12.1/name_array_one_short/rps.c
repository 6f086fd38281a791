/* Made-up solution: tidy, follows the hints. Deserves: less, because the name arrays hold 30 bytes, so the terminator of a 30-byte name is written past the end. */
#include <stdio.h>
#include <string.h>

int is(const char *move, const char *word)
{
    return strcmp(move, word) == 0;
}

int main(void)
{
    char first[30], second[30], move1[10], move2[10];
    char answer;
    int round = 1;

    printf("Let's play Rock-Paper-Scissors!\n");
    do {
        printf("\nRock-Paper-Scissors Round %d!\n\n", round++);
        printf("Player one, please enter your name: ");
        scanf("%30s", first);
        printf("Player two, please enter your name: ");
        scanf("%30s", second);
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", first);
        scanf("%9s", move1);
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", second);
        scanf("%9s", move2);

        if (is(move1, move2)) {
            printf("It's a tie!\n");
        } else if (is(move1, "Rock") && is(move2, "Scissors")) {
            printf("Rock breaks scissors!\n%s wins!\n", first);
        } else if (is(move1, "Scissors") && is(move2, "Rock")) {
            printf("Rock breaks scissors!\n%s wins!\n", second);
        } else if (is(move1, "Paper") && is(move2, "Rock")) {
            printf("Paper covers rock!\n%s wins!\n", first);
        } else if (is(move1, "Rock") && is(move2, "Paper")) {
            printf("Paper covers rock!\n%s wins!\n", second);
        } else if (is(move1, "Scissors") && is(move2, "Paper")) {
            printf("Scissors cut paper!\n%s wins!\n", first);
        } else {
            printf("Scissors cut paper!\n%s wins!\n", second);
        }
        printf("\nDo you want to play again (y/n): ");
        scanf(" %c", &answer);
    } while (answer == 'y');
    printf("Thanks for playing!\n");
    return 0;
}
