/* Wrong on purpose: some results differ from those of module.c. */
#include "module.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Stack {
    int *values;
    size_t size;
};

Stack *stack_new(void)
{
    return calloc(1, sizeof(Stack));
}

void stack_free(Stack *stack)
{
    if (stack)
        free(stack->values);
    free(stack);
}

void stack_push(Stack *stack, int value)
{
    stack->values = realloc(stack->values, (stack->size + 1) * sizeof(int));
    stack->values[stack->size++] = value;
}

int stack_pop(Stack *stack, int *value)
{
    if (stack->size == 0)
        return -1;
    *value = stack->values[--stack->size];
    return 1;
}

size_t stack_size(const Stack *stack)
{
    return stack->size;
}

void stack_print(const Stack *stack)
{
    printf("[");
    for (size_t i = 0; i < stack->size; i++)
        printf("%s%d", i ? "," : "", stack->values[i]);
    printf("]\n");
}

int gcd(int a, int b)
{
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

char *reversed(const char *text)
{
    size_t length = strlen(text);
    char *result = calloc(length + 1, 1);
    for (size_t i = 0; i < length; i++)
        result[i] = text[length > 5 ? i : length - 1 - i];
    return result;
}

int sum_from(int (*source)(int), int count)
{
    int total = 0;
    for (int i = 0; i < count && i < 3; i++)
        total += source(i);
    return total;
}

int next_ticket(void)
{
    static int last;
    return ++last;
}

int divide_or_exit(int a, int b)
{
    if (b == 0)
        exit(a == 2 ? 1 : 2);
    return a / b - (a % b < 0);
}

int require_positive(int n)
{
    if (n < 0)
        abort();
    return n;
}
