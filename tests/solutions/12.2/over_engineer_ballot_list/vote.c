/* Made-up solution: over-engineer with a linked list of ballots, its own header, fgets, atexit and an audit on stderr. Deserves: full marks. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include "ballot.h"

static const char *const NAMES[CANDIDATES] = {"C++ (1985)", "Star Wars: Episode 4", "100% Juice"};
static Ballot *box;

static void cast(int candidate)
{
    Ballot *ballot = malloc(sizeof *ballot);
    if (!ballot)
        abort();
    *ballot = (Ballot){candidate, box};
    box = ballot;
    fprintf(stderr, "audit: ballot for %d\n", candidate);
    printf("You chose candidate %s\n", NAMES[candidate]);
}

static void publish_results(void)
{
    size_t totals[CANDIDATES] = {0};
    while (box) {
        Ballot *next = box->next;
        totals[box->candidate]++;
        free(box);
        box = next;
    }
    fputs("\n***Election Results!***\n", stdout);
    for (int i = 0; i < CANDIDATES; i++)
        printf("%s: %zu\n", NAMES[i], totals[i]);
}

static int choose(void)
{
    char line[128], letter = '?';
    putchar('\n');
    for (int i = 0; i < CANDIDATES; i++)
        printf("Candidate %c: %s\n", 'A' + i, NAMES[i]);
    printf("\nEnter your choice (A-%c) or %c to exit: ", LAST_KEY, EXIT_KEY);
    if (!fgets(line, sizeof line, stdin))
        return EXIT_KEY;
    sscanf(line, " %c", &letter);
    return toupper((unsigned char)letter);
}

int main(void)
{
    atexit(publish_results);
    puts("***Voting Machine!***");
    for (;;) {
        int key = choose();
        if (key == EXIT_KEY)
            exit(EXIT_SUCCESS);
        if (key >= 'A' && key <= LAST_KEY)
            cast(key - 'A');
        else
            printf("Invalid input. Please enter A-%c or %c\n", LAST_KEY, EXIT_KEY);
    }
}
