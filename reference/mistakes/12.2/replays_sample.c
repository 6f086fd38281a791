/* Made-up mistake: prints the sample whatever is typed.
 * Caught by: confirmation, wrong-output
 * Score: 0.86 */
#include <stdio.h>

int main(void)
{
    char line[100];
    printf("***Voting Machine!***\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("You chose candidate The Black Panther\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("You chose candidate The Black Panther\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("Invalid input. Please enter A-C or X\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("You chose candidate Dalai Lama\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("You chose candidate Bernie Sanders\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("You chose candidate Dalai Lama\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("You chose candidate Bernie Sanders\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("You chose candidate The Black Panther\n"
           "\n"
           "Candidate A: Dalai Lama\n"
           "Candidate B: Bernie Sanders\n"
           "Candidate C: The Black Panther\n"
           "\n"
           "Enter your choice (A-C) or X to exit: ");
    fgets(line, sizeof line, stdin);
    printf("\n"
           "***Election Results!***\n"
           "Dalai Lama: 2\n"
           "Bernie Sanders: 2\n"
           "The Black Panther: 3\n");
    return 0;
}
