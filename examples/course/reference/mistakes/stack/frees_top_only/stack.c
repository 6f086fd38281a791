/* Frees only the top node of a stack that still holds values.
 * Caught by: leaks, leak */
#include "stack.h"

#include <stdlib.h>

struct stack_node {
    int value;
    struct stack_node *below;
};

void stack_init(struct stack *stack)
{
    stack->top = NULL;
}

bool stack_push(struct stack *stack, int value)
{
    struct stack_node *node = malloc(sizeof *node);
    if (node == NULL)
        return false;
    node->value = value;
    node->below = stack->top;
    stack->top = node;
    return true;
}

bool stack_pop(struct stack *stack, int *value)
{
    struct stack_node *node = stack->top;
    if (node == NULL)
        return false;
    *value = node->value;
    stack->top = node->below;
    free(node);
    return true;
}

void stack_free(struct stack *stack)
{
    free(stack->top);
}
