/* Made-up mistake: a name is spelt another way in one branch.
 * Caught by: confirmation, wrong-output
 * Score: 9.3 */
#include <ctype.h>
#include <stdio.h>

int main(void)
{
    int a = 0, b = 0, c = 0;
    char choice;

    printf("***Voting Machine!***\n");
    do {
        printf("\nCandidate A: Ada\nCandidate B: Grace Hopper\nCandidate C: Alan\n");
        printf("\nEnter your choice (A-C) or X to exit: ");
        scanf(" %c", &choice);
        choice = toupper(choice);
        if (choice == 'A') {
            a++;
            printf("You chose candidate Ada\n");
        } else if (choice == 'B') {
            b++;
            printf("You chose candidate Grace Hoper\n");
        } else if (choice == 'C') {
            c++;
            printf("You chose candidate Alan\n");
        } else if (choice != 'X') {
            printf("Invalid input. Please enter A-C or X\n");
        }
    } while (choice != 'X');
    printf("\n***Election Results!***\n");
    printf("Ada: %d\nGrace Hopper: %d\nAlan: %d\n", a, b, c);
    return 0;
}
