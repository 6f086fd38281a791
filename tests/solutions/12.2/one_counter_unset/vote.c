/* Made-up solution: plain switch. Deserves: less, because "int a, b, c = 0" sets only the last counter. */
#include <ctype.h>
#include <stdio.h>

int main(void)
{
    int votes_a, votes_b, votes_c = 0;
    char choice = ' ';

    printf("***Voting Machine!***\n\n");
    while (choice != 'X') {
        printf("Candidate A: Mario\nCandidate B: Luigi\nCandidate C: Peach\n\n");
        printf("Enter your choice (A-C) or X to exit: ");
        scanf(" %c", &choice);
        choice = toupper(choice);
        switch (choice) {
        case 'A':
            votes_a++;
            printf("You chose candidate Mario\n");
            break;
        case 'B':
            votes_b++;
            printf("You chose candidate Luigi\n");
            break;
        case 'C':
            votes_c++;
            printf("You chose candidate Peach\n");
            break;
        case 'X':
            break;
        default:
            printf("Invalid input. Please enter A-C or X\n");
        }
        printf("\n");
    }
    printf("***Election Results!***\n");
    printf("Mario: %d\nLuigi: %d\nPeach: %d\n", votes_a, votes_b, votes_c);
    return 0;
}
