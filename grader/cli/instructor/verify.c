/* rpskit verify */
#include "cli/cli.h"

#include "author/case_generator.h"
#include "author/uncaught_edits.h"
#include "base/fatal.h"
#include "base/files.h"
#include "course/course.h"
#include "report/report.h"
#include "score/machine_proof.h"
#include "score/verification.h"
#include "suites/hidden_data.h"
#include "toolchain/support_code.h"

#include <stdio.h>

static gboolean is_quick, only_references;

static const GOptionEntry options[] = {
    FLAG_OPTION("quick", &is_quick, "Leave out the search for edits that no case catches"),
    FLAG_OPTION("references", &only_references, "Only prove that each reference gets full marks"),
    {0},
};

static void run_proof(void *item, G_GNUC_UNUSED void *context)
{
    proof_run(item);
}

/* Frees what the proof holds, and returns whether it failed. */
static bool tell(proof *each)
{
    static const char *const kinds[] = {"the reference", "the starter"};
    bool failed = each->objection;
    printf("%-4s %-5s %4g  %s%s%s\n", failed ? "FAIL" : "ok", each->task->id, each->graded->score,
           each->kind == PROVE_MISTAKE ? files_base(each->path) : kinds[each->kind],
           failed ? ": " : "", failed ? each->objection : "");
    g_autoptr(result) shown = result_for_student(each->graded, true, false);
    if (failed)
        cli_print(report_text(shown, report_wants_colour()));
    g_autofree char *advice =
        failed && each->kind == PROVE_REFERENCE ? hidden_data_advice(each->task) : NULL;
    if (advice && *advice)
        cli_print(g_strconcat(g_strchomp(advice), "\n", NULL));
    proof_clear(each);
    return failed;
}

static int verify_references(GPtrArray *tasks)
{
    int status = 0;
    EACH (assignment, task, tasks) {
        support_prepare(task);
        bool holds = proof_of_reference(task);
        printf("%-4s %s%s%s\n", holds ? "ok" : "FAIL", task->id, holds ? "" : ": ",
               holds ? "" : task->problem);
        status = holds ? status : EXIT_POINTS_LOST;
    }
    return status;
}

static int command_verify(const command *self, char **words)
{
    char **operands = cli_parse(self, words);
    g_autoptr(GArray) proofs = g_array_new(FALSE, FALSE, sizeof(proof));
    g_autoptr(GPtrArray) tasks = g_ptr_array_new();
    for (char **wanted = operands; *wanted; wanted++)
        g_ptr_array_add(tasks, course_require(*wanted));
    if (!*operands)
        g_ptr_array_extend(tasks, course_assignments(), NULL, NULL);
    machine_proof_require();
    if (only_references)
        return verify_references(tasks);
    EACH (assignment, task, tasks) {
        assignment_require_sound(task);
        EACH (test_suite, suite, task->suites)
            if (suite->generator)
                generator_require_recorded(task, suite);
        /* The author knows which line is wrong. */
        task->finds_suspects = false;
        verification_add_proofs(proofs, task);
    }

    GThreadPool *pool = g_thread_pool_new(run_proof, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (guint i = 0; i < proofs->len; i++)
        g_thread_pool_push(pool, &g_array_index(proofs, proof, i), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    guint failures = 0;
    for (guint i = 0; i < proofs->len; i++) {
        proof *each = &g_array_index(proofs, proof, i);
        if (each->objection && each->kind == PROVE_REFERENCE)
            g_ptr_array_remove(tasks, (void *)each->task);
        failures += tell(each);
    }
    EACH (assignment, task, tasks) {
        fflush(stdout);
        cli_print(is_quick ? g_strdup("") : uncaught_report(task));
    }
    printf("\n%u of %u got the verdict that they should.\n", proofs->len - failures, proofs->len);
    return failures ? EXIT_POINTS_LOST : 0;
}

const command verify_command = {
    .name = "verify",
    .run = command_verify,
    .operands = "[ASSIGN...]",
    .least = 0,
    .most = G_MAXINT,
    .summary = "Prove the checks on the references, starters and known mistakes.",
    .example = "verify 12.1 --quick",
    .options = {options}};
