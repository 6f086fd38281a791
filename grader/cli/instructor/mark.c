/* rpskit mark */
#include "cli/instructor/class_steps_and_history.h"

#include "base/fatal.h"
#include "base/files.h"
#include "cli/instructor/marking_server.h"
#include "report/class/marker_shares.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char *port, *shares;
static gboolean wants_sheet, is_anonymous;

static const GOptionEntry options[] = {
    TEXT_OPTION("port", &port, "Listen on this port (any that is free)", "N"),
    FLAG_OPTION("sheet", &wants_sheet,
                "Print a sheet of what is unmarked, to fill in for --overrides"),
    TEXT_OPTION("share", &shares, "Write a page for each of N markers, or for each section",
                "N|section"),
    FLAG_OPTION("anonymous", &is_anonymous, "Leave names and ids out of those pages"),
    {0},
};

/* Without an assignment's own rubric, one key would give full marks. */
static void require_rubrics(void)
{
    g_autoptr(term) state = class_recall();
    EACH (homework, due, state->homeworks)
        if (due->in_force && !due->task && term_has_work(state, due))
            fatal("%s is not the kit's own: give --course, with the folder that has it", due->id);
}

static void write_shares(void)
{
    guint count =
        strcmp(shares, "section") == 0 ? 0 : (guint)cli_number("share", shares, 1, 1, 1000);
    require_rubrics();
    g_autoptr(term) state = class_recall();
    g_autoptr(class_results) room = class_results_new(state, 0);
    g_autoptr(GPtrArray) pages = shares_make(room, count, is_anonymous);
    if (pages->len == 0)
        fatal("there is nothing to mark by hand");
    g_autofree char *folder = files_join(class_out(), "shares");
    files_remove(folder);
    files_make_folder(folder);
    for (guint i = 0; i < pages->len; i += 2) {
        g_autofree char *name = class_results_safe_name(pages->pdata[i], ".html");
        g_autofree char *path = files_join(folder, name);
        files_write_text(path, pages->pdata[i + 1]);
        puts(path);
    }
    puts("Send each marker their page. Give the files that they save to rpskit class --overrides.");
}

static int command_mark(const command *self, char **words)
{
    cli_parse(self, words);
    if (is_anonymous && !shares)
        fatal("--anonymous goes with --share");
    if (shares) {
        write_shares();
        return 0;
    }
    if (wants_sheet) {
        g_autoptr(term) state = class_recall();
        cli_print(class_results_marking_sheet(state));
        return 0;
    }
    guint16 number = (guint16)cli_number("port", port, 0, 1, G_MAXUINT16);
    /* With no rows, this only brings the page up to date. */
    const char *nothing = "student,assignment,decision,value,reason\n";
    g_autofree char *failure = marking_server_decide(class_out(), nothing, strlen(nothing));
    if (failure)
        fatal("%s", failure);
    require_rubrics();
    g_autofree char *address = marking_server_open(class_out(), number);
    printf("Open this address, and keep it to yourself. Ctrl-C stops.\n%s\n", address);
    fflush(stdout);
    for (;;)
        pause();
}

const command mark_command = {.name = "mark",
                              .run = command_mark,
                              .operands = "",
                              .least = 0,
                              .most = 0,
                              .summary =
                                  "Mark by hand, and settle what needs a person, in a browser.",
                              .example = "mark --sheet > marks.csv",
                              .options = {book_options, options}};
