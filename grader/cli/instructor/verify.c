/* rpskit verify: the reference must get everything, the starter next to nothing, and each known
 * mistake the verdict that its first comment states. */
#include "cli/cli.h"

#include "base/fatal.h"
#include "base/files.h"
#include "compile/support.h"
#include "compile/toolchain.h"
#include "course/course.h"
#include "course/transcript.h"
#include "report/report.h"
#include "score/grade.h"
#include "suites/recording.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef enum { PROVE_REFERENCE, PROVE_STARTER, PROVE_MISTAKE } proof_kind;

typedef struct {
    const assignment *task;
    proof_kind kind;
    char *path;
    result *graded;
    char *objection; /* NULL if it holds */
} proof;

static char *judge_mistake(const submission *work, const result *graded)
{
    const char *source = work->source ? work->source->str : "";
    g_auto(GStrv) caught = text_match("Caught by: *([\\w.-]+), *([a-z-]+)", source);
    g_auto(GStrv) score = text_match("Score: *(\\d+(?:\\.\\d+)?)", source);
    if (!caught)
        return g_strdup("it needs a comment with \"Caught by: CHECK, CAUSE\"");
    if (score && g_ascii_strtod(score[1], NULL) != graded->score)
        return g_strdup_printf("it should score %s", score[1]);
    EACH (check_result, check, graded->checks)
        if (strcmp(check->id, caught[1]) == 0 && strcmp(cause_names[check->why], caught[2]) == 0)
            return NULL;
    return g_strdup_printf("the check %s should fail with %s", caught[1], caught[2]);
}

static void run_proof(void *item, G_GNUC_UNUSED void *context)
{
    proof *each = item;
    g_autoptr(GPtrArray) files = handed_list_new();
    g_autoptr(submission) work = submission_at(each->task, each->path, files);
    each->graded = grade_submission(work, NULL);
    const check_result *failure = result_first_failure(each->graded);
    double share = each->graded->score / each->graded->max_score;
    if (each->kind == PROVE_MISTAKE)
        each->objection = judge_mistake(work, each->graded);
    else if (each->kind == PROVE_REFERENCE && share < 1)
        each->objection = g_strdup("the reference should get full marks");
    else if (each->kind == PROVE_STARTER && share > 0.1)
        each->objection = g_strdup("the starter should get a tenth of the points at most");
    else if (each->kind == PROVE_STARTER &&
             (work->problem || (failure && failure->why == CAUSE_COMPILE_ERROR)))
        each->objection = g_strdup("the starter should compile");
}

/* An input that was added or edited, and never recorded, would test nothing. */
static void require_recordings(const assignment *task, const test_suite *suite)
{
    g_autoptr(GPtrArray) inputs = recording_inputs(task, suite);
    EACH (char, input_path, inputs) {
        g_autofree char *path = recording_path(input_path);
        g_autofree char *input = recording_read_input(input_path);
        g_autoptr(GString) recorded = files_try_read(path, SIZE_MAX);
        g_autoptr(transcript) session = transcript_parse(recorded ? recorded->str : "");
        g_autofree char *typed = transcript_input(session, session->typed->len);
        if (!recorded || strcmp(g_strchomp(typed), g_strchomp(input)) != 0)
            fatal("%s is not what was recorded: run rpskit record %s", input_path, task->id);
    }
}

static void add_proofs(GArray *proofs, assignment *task)
{
    assignment_require_sound(task);
    EACH (test_suite, suite, task->suites)
        require_recordings(task, suite);
    support_prepare(task);
    assignment_require_hidden_cases(task);
    proof both[] = {{task, PROVE_REFERENCE, assignment_area(task, "reference"), NULL, NULL},
                    {task, PROVE_STARTER, assignment_area(task, "starter"), NULL, NULL}};
    g_array_append_vals(proofs, both, G_N_ELEMENTS(both));
    g_autofree char *folder = assignment_area(task, "reference/mistakes");
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names)
        if (g_str_has_suffix(name, ".c") && !handed_is_litter(name))
            g_array_append_vals(
                proofs, &(proof){task, PROVE_MISTAKE, files_join(folder, name), NULL, NULL}, 1);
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
    g_free(each->path);
    g_free(each->objection);
    result_free(each->graded);
    return failed;
}

int command_verify(const command *self, char **words)
{
    char **operands = cli_parse(self, words, NULL);
    toolchain_init();
    g_autoptr(GArray) proofs = g_array_new(FALSE, FALSE, sizeof(proof));
    for (char **wanted = operands; *wanted; wanted++)
        add_proofs(proofs, course_require(*wanted));
    EACH (assignment, task, course_assignments())
        if (!*operands)
            add_proofs(proofs, task);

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
