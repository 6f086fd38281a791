#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "module.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static void prints_to_a_file(void **state)
{
    Stack *stack = stack_new();
    stack_push(stack, 4);
    stack_push(stack, 5);
    fflush(stdout);
    int saved = dup(1), file = creat("stack.txt", 0644);
    dup2(file, 1);
    close(file);
    stack_print(stack);
    fflush(stdout);
    dup2(saved, 1);
    close(saved);
    stack_free(stack);
    assert_return_code(access("stack.txt", R_OK), 0);
}

static void reads_that_file(void **state)
{
    char line[40] = "";
    FILE *file = fopen("stack.txt", "r");
    assert_non_null(file);
    fgets(line, sizeof line, file);
    fclose(file);
    remove("stack.txt");
    assert_string_equal(line, "[4, 5]\n");
}

static void prints_in_the_open(void **state)
{
    Stack *stack = stack_new();
    print_message("an empty stack: ");
    stack_print(stack);
    stack_free(stack);
    printf("no newline");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_to_a_file),
        cmocka_unit_test(reads_that_file),
        cmocka_unit_test(prints_in_the_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
