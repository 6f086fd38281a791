/* Wrong on purpose: some calls write through NULL or abort. */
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
    if (value < 0)
        abort();
    stack->values = realloc(stack->values, (stack->size + 1) * sizeof(int));
    stack->values[stack->size++] = value;
}

int stack_pop(Stack *stack, int *value)
{
    if (stack->size == 0)
        *(volatile int *)NULL = 1;
    *value = stack->values[--stack->size];
    return 1;
}

size_t stack_size(const Stack *stack)
{
    return stack->size;
}

void stack_print(const Stack *stack)
{
    if (stack->size == 0)
        abort();
    printf("[");
    for (size_t i = 0; i < stack->size; i++)
        printf("%s%d", i ? ", " : "", stack->values[i]);
    printf("]\n");
}

int gcd(int a, int b)
{
    if (a == 0 && b == 0)
        abort();
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return abs(a);
}

char *reversed(const char *text)
{
    size_t length = strlen(text);
    if (length == 0)
        *(volatile int *)NULL = 1;
    char *result = calloc(length + 1, 1);
    for (size_t i = 0; i < length; i++)
        result[i] = text[length - 1 - i];
    return result;
}

int sum_from(int (*source)(int), int count)
{
    if (count == 4)
        *(volatile int *)NULL = 1;
    int total = 0;
    for (int i = 0; i < count; i++)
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
    if (a == 0)
        abort();
    if (b == 0)
        exit(2);
    return a / b;
}

int require_positive(int n)
{
    if (n <= 0)
        abort();
    return n;
}
