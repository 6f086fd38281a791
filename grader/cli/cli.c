#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/course.h"
#include "sandbox/sandbox.h"
#include "score/machine_proof.h"
#include "toolchain/toolchain.h"

#include <inttypes.h>
#include <stdio.h>

/* The grader is always one folder down from the top of the kit. */
static char *find_kit(void)
{
    g_autofree char *program = sandbox_own_path();
    g_autofree char *folder = g_path_get_dirname(program);
    return g_path_get_dirname(folder);
}

static char *course_option;

const GOptionEntry cli_shared_options[] = {
    TEXT_OPTION("course", &course_option, "Add the assignments in DIR (or set RPSKIT_COURSE)",
                "DIR"),
    FLAG_OPTION("version", &(gboolean){0}, "Show the version"),
    {0},
};

char **cli_parse(const command *self, char **words)
{
    static char **operands;
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, self->operands},
        {0},
    };
    g_autofree char *name = g_strconcat("rpskit ", self->name, NULL);
    g_set_prgname(name);
    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_summary(parser, self->summary);
    g_autofree char *example = g_strconcat("Example:\n  rpskit ", self->example, NULL);
    g_option_context_set_description(parser, example);
    for (const GOptionEntry *const *table = self->options; *table; table++)
        g_option_context_add_main_entries(parser, *table, NULL);
    g_option_context_add_main_entries(parser, cli_shared_options, NULL);
    g_option_context_add_main_entries(parser, rest, NULL);
    g_auto(GStrv) copy = g_strdupv(words);
    GError *error = NULL;
    if (!g_option_context_parse_strv(parser, &copy, &error))
        fatal("%s: see %s --help", error->message, name);
    operands = operands ? operands : g_new0(char *, 1);
    int count = (int)g_strv_length(operands);
    if (count < self->least || count > self->most)
        fatal("usage: %s %s", name, self->operands);

    const char *outside = course_option ? course_option : g_getenv("RPSKIT_COURSE");
    g_autofree char *kit = find_kit();
    course_open(kit, outside && *outside ? outside : NULL, &cli_kinds);
    return operands;
}

guint64 cli_number(const char *option, const char *text, guint64 usual, guint64 least, guint64 most)
{
    if (text && !g_ascii_string_to_unsigned(text, 10, least, most, &usual, NULL))
        fatal("--%s must be a whole number from %" PRIu64 " to %" PRIu64, option, least, most);
    return usual;
}

void cli_print(char *text)
{
    fputs(text, stdout);
    g_free(text);
}

static void add_hidden_files(GPtrArray *secrets, const assignment *task, const char *folder)
{
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        add_hidden_files(secrets, task, path);
        if (assignment_hides(task, name))
            g_ptr_array_add(secrets, g_steal_pointer(&path));
    }
}

void cli_require_boundary(GPtrArray *others)
{
    toolchain_init();
    if (sandbox_file_boundary() == BOUNDARY_NONE)
        fatal("this kernel has no Landlock, so a submission could read your files: use Linux 5.13 "
              "or later with Landlock on, or grade as root in a container (for your own work, use "
              "make grade)");
    g_autoptr(GPtrArray) secrets = strings_new();
    EACH (char, course, course_folders())
        strings_add(secrets, "%s/reference", course);
    EACH (assignment, task, course_assignments())
        add_hidden_files(secrets, task, task->folder);
    EACH (char, other, others)
        strings_add(secrets, "%s", other);
    EACH (char, secret, secrets) {
        char *exposed = sandbox_exposed(secret);
        if (exposed && sandbox_file_boundary() == BOUNDARY_LANDLOCK)
            fatal("a submission could read %s, which is in a system folder: move it", exposed);
        if (exposed)
            fatal("this kernel has no Landlock, and a submission could read %s: run chmod go-rwx "
                  "on the folders of the kit and of the class",
                  exposed);
    }
    machine_proof_require();
}

char *cli_own_work(const assignment *task, const char *named)
{
    return named ? g_strdup(named) : assignment_area(task, "starter");
}
