/* Finds the command that was typed, and runs it. */
#include "cli/cli.h"

#include "base/fatal.h"
#include "cli/manual_and_completion.h"
#include "course/result.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const command *const commands[] = {&grade_command,
                                          &run_command,
                                          &check_command,
                                          &trace_command,
                                          &coverage_command,
                                          &spar_command,
                                          &list_command,
                                          &doctor_command,
#ifndef STUDENT_ONLY
                                          &class_command,
                                          &tournament_command,
                                          &mark_command,
                                          &history_command,
                                          &replay_command,
                                          &verify_command,
                                          &new_command,
                                          &record_command,
#endif
                                          NULL};

static void print_help(void)
{
    puts("Usage: rpskit COMMAND [OPTION...]\n");
    for (size_t i = 0; commands[i]; i++)
        printf("  %-11s%s\n", commands[i]->name, commands[i]->summary);
    puts("\nEach command has --help and --version. ASSIGN is an id or a name: 12.1, or rps.");
}

static void print_as_is(const char *text)
{
    fputs(text, stdout);
}

static int dispatch(char **words)
{
    if (!*words)
        fatal("name a command: see rpskit --help");
    for (char **word = words; *word; word++)
        if (strcmp(*word, "--version") == 0)
            return puts("rpskit " RPSKIT_VERSION) < 0;
    if (text_matches("^(-h|--help|help)$", *words)) {
        print_help();
        return 0;
    }
    if (text_matches("^--(manual|completion)$", *words)) {
        cli_print(strcmp(*words, "--manual") == 0 ? manual_page(commands)
                                                  : manual_completion(commands));
        return 0;
    }
    for (size_t i = 0; commands[i]; i++)
        if (strcmp(*words, commands[i]->name) == 0)
            return commands[i]->run(commands[i], words);
    fatal("unknown command \"%s\": see rpskit --help", *words);
}

int main(G_GNUC_UNUSED int count, char **arguments)
{
    /* If a standard stream were closed, the next file to be opened would take its place. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    /* GLib would ask for the user's record, which crashes a static program if that takes a module.
     */
    g_setenv("HOME", "/", FALSE);
    g_set_print_handler(print_as_is);
    int status = dispatch(arguments + 1);
    must(fflush(stdout) == 0 && !ferror(stdout), "write to", "standard output");
    return status;
}
