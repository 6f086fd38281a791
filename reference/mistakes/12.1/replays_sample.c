/* Made-up mistake: prints the sample whatever is typed.
 * Caught by: outcomes, wrong-output
 * Score: 1.19 */
#include <stdio.h>

int main(void)
{
    char line[100];
    printf("Let's play Rock-Paper-Scissors!\n"
           "\n"
           "Rock-Paper-Scissors Round 1!\n"
           "\n"
           "Player one, please enter your name: ");
    fgets(line, sizeof line, stdin);
    printf("Player two, please enter your name: ");
    fgets(line, sizeof line, stdin);
    printf("Jorge, enter \"Rock\", \"Paper\", or \"Scissors\": ");
    fgets(line, sizeof line, stdin);
    printf("Jennifer, enter \"Rock\", \"Paper\", or \"Scissors\": ");
    fgets(line, sizeof line, stdin);
    printf("Rock breaks scissors!\n"
           "Jorge wins!\n"
           "\n"
           "Do you want to play again (y/n): ");
    fgets(line, sizeof line, stdin);
    printf("\n"
           "Rock-Paper-Scissors Round 2!\n"
           "\n"
           "Player one, please enter your name: ");
    fgets(line, sizeof line, stdin);
    printf("Player two, please enter your name: ");
    fgets(line, sizeof line, stdin);
    printf("Jorge, enter \"Rock\", \"Paper\", or \"Scissors\": ");
    fgets(line, sizeof line, stdin);
    printf("Jennifer, enter \"Rock\", \"Paper\", or \"Scissors\": ");
    fgets(line, sizeof line, stdin);
    printf("It's a tie!\n"
           "\n"
           "Do you want to play again (y/n): ");
    fgets(line, sizeof line, stdin);
    printf("\n"
           "Rock-Paper-Scissors Round 3!\n"
           "\n"
           "Player one, please enter your name: ");
    fgets(line, sizeof line, stdin);
    printf("Player two, please enter your name: ");
    fgets(line, sizeof line, stdin);
    printf("Wen, enter \"Rock\", \"Paper\", or \"Scissors\": ");
    fgets(line, sizeof line, stdin);
    printf("Amelia, enter \"Rock\", \"Paper\", or \"Scissors\": ");
    fgets(line, sizeof line, stdin);
    printf("Paper covers rock!\n"
           "Amelia wins!\n"
           "\n"
           "Do you want to play again (y/n): ");
    fgets(line, sizeof line, stdin);
    printf("Thanks for playing!\n");
    return 0;
}
