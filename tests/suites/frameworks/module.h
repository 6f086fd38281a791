#ifndef MODULE_H
#define MODULE_H

#include <stddef.h>

typedef struct Stack Stack;

Stack *stack_new(void);
void stack_free(Stack *stack);
void stack_push(Stack *stack, int value);
/* Returns 1 and stores the top value, or returns 0 if the stack is empty. */
int stack_pop(Stack *stack, int *value);
size_t stack_size(const Stack *stack);
/* Prints the values from the bottom up, as "[1, 2]" and a newline. */
void stack_print(const Stack *stack);

/* Never negative. */
int gcd(int a, int b);
/* The caller frees the result. */
char *reversed(const char *text);
/* Adds source(0) to source(count - 1), called in that order. */
int sum_from(int (*source)(int), int count);
/* Returns 1, 2, 3 and so on. */
int next_ticket(void);
/* Exits with status 2 if b is 0. */
int divide_or_exit(int a, int b);
/* Aborts unless n is positive. */
int require_positive(int n);

#endif
