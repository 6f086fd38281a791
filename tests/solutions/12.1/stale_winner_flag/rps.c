/* Made-up solution: fgets and a winner flag. Deserves: less, because the flag is not reset each round, so a tie after a won round also names a winner. */
#include <stdio.h>
#include <string.h>

void read_line(char text[])
{
    fgets(text, 80, stdin);
    text[strcspn(text, "\n")] = '\0';
}

int main(void)
{
    char one[80], two[80], a[80], b[80], reply[80] = "y";
    int winner = 0;

    puts("Let's play Rock-Paper-Scissors!");
    for (int round = 1; reply[0] == 'y'; round++) {
        printf("\nRock-Paper-Scissors Round %d!\n\n", round);
        printf("Player one, please enter your name: ");
        read_line(one);
        printf("Player two, please enter your name: ");
        read_line(two);
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", one);
        read_line(a);
        printf("%s, enter \"Rock\", \"Paper\", or \"Scissors\": ", two);
        read_line(b);
        if (a[0] == b[0]) {
            puts("It's a tie!");
        } else if (a[0] != 'P' && b[0] != 'P') {
            puts("Rock breaks scissors!");
            winner = a[0] == 'R' ? 1 : 2;
        } else if (a[0] != 'S' && b[0] != 'S') {
            puts("Paper covers rock!");
            winner = a[0] == 'P' ? 1 : 2;
        } else {
            puts("Scissors cut paper!");
            winner = a[0] == 'S' ? 1 : 2;
        }
        if (winner == 1)
            printf("%s wins!\n", one);
        if (winner == 2)
            printf("%s wins!\n", two);
        printf("\nDo you want to play again (y/n): ");
        read_line(reply);
    }
    puts("Thanks for playing!");
    return 0;
}
