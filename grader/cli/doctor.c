/* rpskit doctor */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/course.h"
#include "course/result.h"
#include "score/machine_proof.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

#include <stdio.h>

static gboolean is_for_own_work;

static const GOptionEntry options[] = {
    FLAG_OPTION("own-work", &is_for_own_work,
                "It is enough if the machine can grade your own work"),
    {0},
};

static void print_boundary(void)
{
    if (sandbox_file_boundary() == BOUNDARY_LANDLOCK)
        printf("file boundary     Landlock, version %d\n", sandbox_landlock_version());
    else if (sandbox_file_boundary() == BOUNDARY_USER)
        puts("file boundary     no Landlock: root uses unprivileged users instead");
    else
        puts("file boundary     none: no Landlock, and not root. You can grade your own work.");
}

static void print_optional(const char *label, const char *program)
{
    g_autofree char *path = g_find_program_in_path(program);
    printf("%-17s %s\n", label, path ? "yes" : "no");
}

static int command_doctor(const command *self, char **words)
{
    cli_parse(self, words);
    toolchain_init();
    printf("rpskit            %s\ncores             %u\n", RPSKIT_VERSION, g_get_num_processors());
    printf("compiler          %s\n", toolchain_version());
    print_optional("coverage pages", "genhtml");
    printf("call filter       %s\n", sandbox_can_filter() ? "seccomp" : "none");
    print_boundary();
    printf("scratch folder    %s\n", files_temp_root());
    for (sandbox_limit each = 0; each < SANDBOX_LIMITS; each++)
        if (sandbox_shortfall(each))
            printf("low limit         %s, or work that needs more will stop the run\n",
                   sandbox_shortfall(each));
    machine_proof_renew();
    puts("known programs    get the verdicts that they should");
    EACH (assignment, task, course_assignments())
        if (!support_try_prepare(task))
            complain("%s", task->problem);
    if (is_for_own_work && sandbox_file_boundary() != BOUNDARY_LANDLOCK) {
        puts("\nThis machine can grade your own work.");
        return 0;
    }
    g_autoptr(GPtrArray) nothing_else = strings_new();
    cli_require_boundary(nothing_else);
    printf("\nThis machine can grade %sother people's work.\n",
           is_for_own_work ? "your own work, and " : "");
    return 0;
}

const command doctor_command = {.name = "doctor",
                                .run = command_doctor,
                                .operands = "",
                                .least = 0,
                                .most = 0,
                                .summary = "Say what this machine supports.",
                                .example = "doctor",
                                .options = {options}};
