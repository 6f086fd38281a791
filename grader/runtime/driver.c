/* Plays each scenario on the command line through the assignment's driver. */
#include "runtime/driver.h"

#include "runtime/runtime.h"
#include "sandbox/kernel.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED = 1 << 16, MOST_QUOTED = 200, MOST_TOLD = 12 };

static jmp_buf after_exit;
static bool playing, in_main;
static long output_start, told;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
int __real_main(int count, char **arguments);
_Noreturn void __real_exit(int status);

_Noreturn void __wrap_exit(int status)
{
    if (!playing)
        __real_exit(status);
    if (!in_main)
        rpskit_fault("exit", "");
    longjmp(after_exit, 1);
}

void driver_call_main(void)
{
    in_main = true;
    __real_main(1, (char *[]){"program", NULL});
}

static void play(const char *scenario)
{
    fflush(stdout);
    kernel_seek(STDOUT_FILENO, output_start, SEEK_SET);
    told = 0;
    playing = true;
    if (setjmp(after_exit) == 0)
        driver_play(scenario);
    playing = in_main = false;
    driver_report();
    rpskit_report("@done");
}

int __wrap_main(int count, char **scenarios)
{
    static char buffer[BUFSIZ];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    output_start = kernel_seek(STDOUT_FILENO, 0, SEEK_CUR);
    for (int i = 1; i < count; i++)
        play(scenarios[i]);
    return EXIT_SUCCESS;
}
// NOLINTEND(bugprone-reserved-identifier)

void driver_fact(const char *name, const char *format, ...)
{
    char value[900];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    rpskit_report("@fact %s: %s", name, value);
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
        rpskit_report("@told %s", line);
}

const char *driver_printed(void)
{
    static char text[MOST_PRINTED + 1];
    fflush(stdout);
    long end = kernel_seek(STDOUT_FILENO, 0, SEEK_CUR);
    long start = end - output_start > MOST_PRINTED ? end - MOST_PRINTED : output_start;
    kernel_seek(STDOUT_FILENO, start, SEEK_SET);
    long size = end > start ? kernel_read(STDOUT_FILENO, text, (size_t)(end - start)) : 0;
    for (long i = 0; i < size; i++)
        if (text[i] == '\0')
            text[i] = '\x7f';
    text[size > 0 ? size : 0] = '\0';
    return text;
}

void driver_fact_printed(void)
{
    /* Escaped, so that nothing printed can pass for a line of the report. */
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
