#include "base/fatal.h"

#include "base/text_safe.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *root;
static char *added_words;
static void (*undo_on_fatal)(void);

/* exec is the one way, safe in a signal handler, to end every other thread before tidying up.
 * The second rm covers a file that a dying compiler was still writing. */
static G_NORETURN void tidy_and_exit(const char *status)
{
    execl("/bin/sh", "sh", "-c", "rm -rf -- \"$1\" 2>/dev/null || rm -rf -- \"$1\"; exit $0",
          status, root ? root : "", (char *)NULL);
    _exit(EXIT_CANNOT_GRADE);
}

static G_GNUC_PRINTF(1, 0) void print_line(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *line = text_safe(message);
    fflush(stdout);
    g_autofree char *more = added_words ? text_safe(added_words) : NULL;
    fprintf(stderr, "rpskit: %s%s%s\n", line, more ? " " : "", more ? more : "");
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void fatal_adds(const char *words)
{
    g_free(added_words);
    added_words = g_strdup(words);
}

void fatal_undoes(void (*undo)(void))
{
    undo_on_fatal = undo;
}

void fatal(const char *format, ...)
{
    static GMutex first_caller_only;
    g_mutex_lock(&first_caller_only);
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    if (undo_on_fatal)
        undo_on_fatal();
    tidy_and_exit("2");
}

static void stop_on_signal(int number)
{
    static const char message[] = "\nrpskit: stopped.\n";
    (void)!write(STDERR_FILENO, message, number == SIGPIPE ? 0 : sizeof message - 1);
    tidy_and_exit(number == SIGINT ? "130" : "2");
}

void fatal_removes(const char *folder)
{
    root = folder;
    const int stoppers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < G_N_ELEMENTS(stoppers); i++)
        signal(stoppers[i], stop_on_signal);
}
