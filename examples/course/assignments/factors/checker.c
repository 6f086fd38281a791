/* Accepts any pair of factors. It learns from the expected output whether there is one, so it
 * does not hold the solution. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { ACCEPT = 0, REJECT = 1, BROKEN = 2 };

static int reject(const char *message)
{
    puts(message);
    return REJECT;
}

static bool says_prime(FILE *file)
{
    char word[8];
    return fscanf(file, "%7s", word) == 1 && strcmp(word, "prime") == 0;
}

static int judge(FILE *input, FILE *expected, FILE *actual)
{
    long long number = 0;
    if (fscanf(input, "%lld", &number) != 1)
        return BROKEN;

    if (says_prime(expected)) {
        if (!says_prime(actual))
            return reject("This number has no two factors above 1, so the answer is \"prime\".");
    } else {
        long long first = 0;
        long long second = 0;
        if (fscanf(actual, "%lld %lld", &first, &second) != 2)
            return reject("This number is not prime, so the answer is two factors.");
        if (first < 2 || second < 2)
            return reject("Both factors must be greater than 1.");
        /* Divides, since the product of a wrong answer could overflow. */
        if (number % first != 0 || number / first != second)
            return reject("The product of your two factors is not the number.");
    }

    char extra = 0;
    if (fscanf(actual, " %c", &extra) == 1)
        return reject("Print nothing after the answer.");
    return ACCEPT;
}

int main(int argc, char *argv[])
{
    if (argc != 4)
        return BROKEN;
    FILE *input = fopen(argv[1], "r");
    FILE *expected = fopen(argv[2], "r");
    FILE *actual = fopen(argv[3], "r");
    if (input == NULL || expected == NULL || actual == NULL)
        return BROKEN;

    int verdict = judge(input, expected, actual);
    fclose(input);
    fclose(expected);
    fclose(actual);
    return verdict;
}
