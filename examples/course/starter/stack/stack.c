/* By YOUR NAME. The handout is assignments/stack/README.md. */
#include "stack.h"

#include <stdlib.h>

void stack_init(struct stack *stack)
{
    /* TODO: Make the stack empty. */
    (void)stack; /* Delete each line like this once you use the parameter. */
}

bool stack_push(struct stack *stack, int value)
{
    /* TODO: Put the value on top. */
    (void)stack;
    (void)value;
    return false;
}

bool stack_pop(struct stack *stack, int *value)
{
    /* TODO: Take the top value off. */
    (void)stack;
    *value = 0;
    return false;
}

void stack_free(struct stack *stack)
{
    /* TODO: Free what is left. */
    (void)stack;
}
