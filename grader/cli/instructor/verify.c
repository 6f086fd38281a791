/* rpskit verify */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/course.h"
#include "report/report.h"
#include "score/proof.h"

#include <stdio.h>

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
    proof_clear(each);
    return failed;
}

int command_verify(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    g_autoptr(GArray) proofs = g_array_new(FALSE, FALSE, sizeof(proof));
    for (char **wanted = operands; *wanted; wanted++)
        proofs_add(proofs, course_require(*wanted));
    EACH (assignment, task, course_assignments())
        if (!*operands)
            proofs_add(proofs, task);

    GThreadPool *pool = g_thread_pool_new(run_proof, NULL, (int)g_get_num_processors(), TRUE, NULL);
    for (guint i = 0; i < proofs->len; i++)
        g_thread_pool_push(pool, &g_array_index(proofs, proof, i), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    guint failures = 0;
    for (guint i = 0; i < proofs->len; i++)
        failures += tell(&g_array_index(proofs, proof, i));
    printf("%u of %u got the verdict that they should.\n", proofs->len - failures, proofs->len);
    return failures ? EXIT_POINTS_LOST : 0;
}
