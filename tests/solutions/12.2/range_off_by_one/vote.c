/* Made-up solution: arrays indexed by the letter. Deserves: less, because the range test uses <= 3, so D or d is taken as a vote and goes past the arrays. */
#include <ctype.h>
#include <stdio.h>
#define COUNT 3

int main(void)
{
    const char *names[COUNT] = {"Ada Lovelace", "Alan Turing", "Grace Hopper"};
    int votes[COUNT] = {0};
    char choice;

    puts("***Voting Machine!***");
    while (1) {
        puts("");
        for (int i = 0; i < COUNT; i++)
            printf("Candidate %c: %s\n", 'A' + i, names[i]);
        printf("\nEnter your choice (A-C) or X to exit: ");
        scanf(" %c", &choice);
        if (toupper(choice) == 'X')
            break;
        int index = toupper(choice) - 'A';
        if (index >= 0 && index <= COUNT) {
            votes[index]++;
            printf("You chose candidate %s\n", names[index]);
        } else {
            puts("Invalid input. Please enter A-C or X");
        }
    }
    puts("\n***Election Results!***");
    for (int i = 0; i < COUNT; i++)
        printf("%s: %d\n", names[i], votes[i]);
    return 0;
}
