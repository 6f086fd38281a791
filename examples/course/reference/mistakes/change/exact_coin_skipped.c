/* Uses > for >=, so an amount that is exactly one coin goes unpaid.
 * Caught by: answers, wrong-output */
#include <stdio.h>

enum { QUARTER = 25, DIME = 10, NICKEL = 5, PENNY = 1 };

/* Pays as much as it can with one kind of coin, and returns what is still owed. */
static int pay(int cents, int value, const char *name)
{
    if (cents > value)
        printf("%s: %d\n", name, cents / value);
    return cents % value;
}

int main(void)
{
    for (;;) {
        int cents = 0;
        printf("Cents: ");
        if (scanf("%d", &cents) != 1 || cents == 0)
            break;
        cents = pay(cents, QUARTER, "Quarters");
        cents = pay(cents, DIME, "Dimes");
        cents = pay(cents, NICKEL, "Nickels");
        pay(cents, PENNY, "Pennies");
    }
    puts("Goodbye.");
    return 0;
}
