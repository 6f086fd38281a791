#include <stdio.h>

static int balance;
int open(int amount)
{
    return balance = amount;
}
void write(int amount)
{
    balance -= amount;
}
int close(void)
{
    return balance;
}
int main(void)
{
    open(100);
    write(30);
    FILE *f = fopen("ledger.txt", "w");
    fprintf(f, "%d\n", close());
    fclose(f);
    printf("balance %d\n", close());
    return 0;
}
