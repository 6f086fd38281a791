/* A stack of int values. */
#ifndef STACK_H
#define STACK_H

#include <stdbool.h>

struct stack {
    struct stack_node *top; /* NULL when the stack is empty. */
};

/* Makes a new stack empty. Call it before the other functions. */
void stack_init(struct stack *stack);

/* Returns false, and changes nothing, if memory runs out. */
bool stack_push(struct stack *stack, int value);

/* Moves the top value to *value. Returns false if the stack is empty. */
bool stack_pop(struct stack *stack, int *value);

/* Frees all of the stack's memory. */
void stack_free(struct stack *stack);

#endif
