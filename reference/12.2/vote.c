/* A voting machine: takes votes for three candidates, and then prints the totals. */
#include <ctype.h>
#include <stdio.h>

enum { CANDIDATE_COUNT = 3, EXIT_CHOICE = 'X' };

static const char *const candidates[CANDIDATE_COUNT] = {
    "Dalai Lama",
    "Bernie Sanders",
    "The Black Panther",
};

static void print_menu(void)
{
    putchar('\n');
    for (int i = 0; i < CANDIDATE_COUNT; i++)
        printf("Candidate %c: %s\n", 'A' + i, candidates[i]);
    printf("\nEnter your choice (A-C) or X to exit: ");
    fflush(stdout);
}

/* Returns the voter's letter in upper case. The end of the input ends the voting. */
static int ask_choice(void)
{
    char letter;
    print_menu();
    if (scanf(" %c", &letter) != 1)
        return EXIT_CHOICE;
    return toupper((unsigned char)letter);
}

static void print_results(const int votes[CANDIDATE_COUNT])
{
    puts("\n***Election Results!***");
    for (int i = 0; i < CANDIDATE_COUNT; i++)
        printf("%s: %d\n", candidates[i], votes[i]);
}

int main(void)
{
    int votes[CANDIDATE_COUNT] = {0};

    puts("***Voting Machine!***");
    for (int choice = ask_choice(); choice != EXIT_CHOICE; choice = ask_choice()) {
        int index = choice - 'A';
        if (index >= 0 && index < CANDIDATE_COUNT) {
            votes[index]++;
            printf("You chose candidate %s\n", candidates[index]);
        } else {
            puts("Invalid input. Please enter A-C or X");
        }
    }
    print_results(votes);
    return 0;
}
