/* Plays each scenario on the command line through the assignment's driver. */
#include "runtime/driver.h"

#include "runtime/runtime.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED = 1 << 16, MOST_QUOTED = 200, MOST_TOLD = 12 };

static jmp_buf after_exit;
static bool playing, in_main;
static long told;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
_Noreturn void __real_exit(int status);

_Noreturn void __wrap_exit(int status)
{
    if (!playing)
        __real_exit(status);
    if (!in_main)
        __rpskit_fault(EVENT_EXIT, 0, 0, "");
    longjmp(after_exit, 1);
}

void __rpskit_call_main(int (*students)(int, char **))
{
    in_main = true;
    students(1, (char *[]){"program", NULL});
}

static void play(const char *scenario, unsigned number)
{
    fflush(stdout);
    __rpskit_clear_output();
    __rpskit_set_step(number);
    told = 0;
    playing = true;
    if (setjmp(after_exit) == 0)
        driver_play(scenario);
    playing = in_main = false;
    driver_report();
    __rpskit_tell(EVENT_DONE, 0, 0, "");
}

int __wrap_main(int count, char **scenarios)
{
    static char buffer[BUFSIZ];
    if (!__rpskit_options()->trace.most_steps)
        setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    for (int i = 1; i < count; i++)
        play(scenarios[i], (unsigned)i);
    return EXIT_SUCCESS;
}
// NOLINTEND(bugprone-reserved-identifier)

void driver_fact(const char *name, const char *format, ...)
{
    char fact[1000];
    size_t start = (size_t)snprintf(fact, sizeof fact, "%.100s: ", name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fact + start, sizeof fact - start, format, arguments);
    va_end(arguments);
    fact[strcspn(fact, "\n")] = '\0';
    __rpskit_tell(EVENT_FACT, 0, 0, fact);
}

void driver_tell(const char *format, ...)
{
    char line[200] = "...";
    va_list arguments;
    va_start(arguments, format);
    if (told < MOST_TOLD)
        vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (told++ <= MOST_TOLD)
        __rpskit_tell(EVENT_TOLD, 0, 0, line);
}

const char *driver_printed(void)
{
    static char text[MOST_PRINTED + 1];
    fflush(stdout);
    size_t size = __rpskit_read_output(text, MOST_PRINTED);
    for (size_t i = 0; i < size; i++)
        if (text[i] == '\0')
            text[i] = '\x7f';
    text[size] = '\0';
    return text;
}

void driver_fact_printed(void)
{
    /* Escaped, so that it is one line of a case file. */
    const char *text = driver_printed();
    char quoted[2 * MOST_QUOTED + 1];
    size_t size = 0;
    for (size_t i = 0; text[i] && i < MOST_QUOTED; i++) {
        const char *special = strchr("\n\r\\", text[i]);
        if (special)
            quoted[size++] = '\\';
        quoted[size++] = (char)(text[i] == '\n' ? 'n' : text[i] == '\r' ? 'r' : text[i]);
    }
    driver_fact("printed", "\"%.*s%s\"", (int)size, quoted,
                strlen(text) > MOST_QUOTED ? "..." : "");
}
