#include "score/verification.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/kinds.h"
#include "course/mistakes_to_catch.h"
#include "score/assignment_digest.h"
#include "score/grade.h"
#include "score/machine_proof.h"
#include "submission/choose_files.h"
#include "suites/hidden_data.h"
#include "toolchain/support_code.h"

#include <string.h>

static char *judge_mistake(const char *path, const result *graded)
{
    g_autoptr(mistake_note) note = mistakes_read_note(path);
    if (!note->check)
        return g_strdup("it needs a comment with \"Caught by: CHECK, CAUSE\"");
    if (note->score && g_ascii_strtod(note->score, NULL) != graded->score)
        return g_strdup_printf("it should score %s", note->score);
    EACH (check_result, check, graded->checks)
        if (strcmp(check->id, note->check) == 0 && g_strcmp0(check->cause, note->cause) == 0)
            return NULL;
    const check_result *failure = result_first_failure(graded);
    return g_strdup_printf("its comment says that %s fails with %s, but %s fails%s%s", note->check,
                           note->cause, failure ? failure->id : "nothing", failure ? " with " : "",
                           failure ? failure->cause : "");
}

void proof_run(proof *each)
{
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work = submission_at(each->task, each->path, files);
    each->graded = grade_submission(work, NULL);
    const check_result *failure = result_first_failure(each->graded);
    double share = each->graded->score / each->graded->max_score;
    if (each->kind == PROVE_MISTAKE)
        each->objection = judge_mistake(each->path, each->graded);
    else if (each->kind == PROVE_REFERENCE && each->graded->refused)
        each->objection = g_strdup_printf(
            "it calls %s, which the sandbox refuses: see docs/security.md", each->graded->refused);
    else if (each->kind == PROVE_REFERENCE && (share < 1 || failure))
        each->objection = g_strdup("the reference should get full marks");
    else if (each->kind == PROVE_STARTER && share > 0.1)
        each->objection = g_strdup("the starter should get a tenth of the points at most: give "
                                   "fewer to what it passes, or give those checks a `needs`");
    else if (each->kind == PROVE_STARTER && !each->task->target &&
             (work->problem || check_failed_by(failure, CAUSE_COMPILE_ERROR)))
        each->objection = g_strdup("the starter should compile");
}

bool proof_of_reference(assignment *task)
{
    g_autofree char *digest = assignment_digest_with_reference(task);
    g_autofree char *record = machine_proof_path(digest);
    if (files_exist(record))
        return !task->problem;
    proof own = {task, PROVE_REFERENCE, assignment_area(task, "reference")};
    if (files_exist(own.path))
        proof_run(&own);
    /* A refused call that costs the reference no points is let pass here. rpskit verify points it
     * out. */
    if (own.graded && own.graded->score == own.graded->max_score &&
        !result_first_failure(own.graded))
        g_clear_pointer(&own.objection, g_free);
    const check_result *failure = own.objection ? result_first_failure(own.graded) : NULL;
    g_autofree char *why =
        g_strdup(failure ? (failure->detail ? failure->detail : failure->message) : "");
    g_autofree char *lacking = own.objection ? hidden_data_advice(task) : NULL;
    if (own.objection)
        assignment_reject(task,
                          "its own reference does not get full marks, so a right answer would not. "
                          "%.*s %sSee rpskit verify %s",
                          (int)strcspn(why, "\n"), why, lacking, task->id);
    if (!task->problem)
        g_file_set_contents_full(record, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    proof_clear(&own);
    return !task->problem;
}

void verification_add_proofs(GArray *proofs, assignment *task)
{
    assignment_require_sound(task);
    EACH (test_suite, suite, task->suites)
        if (suite->kind->require_recorded)
            suite->kind->require_recorded(task, suite);
    support_prepare(task);
    assignment_require_hidden_cases(task);
    proof both[] = {{task, PROVE_REFERENCE, assignment_area(task, "reference"), NULL, NULL},
                    {task, PROVE_STARTER, assignment_area(task, "starter"), NULL, NULL}};
    if (!files_exist(both[0].path))
        fatal("%s has no reference to prove its checks on: put your solution in %s", task->id,
              both[0].path);
    g_array_append_vals(proofs, both, G_N_ELEMENTS(both));
    g_autoptr(GPtrArray) paths = mistakes_list(task);
    EACH (char, path, paths)
        if (!task->is_tests_only)
            g_array_append_vals(proofs, &(proof){task, PROVE_MISTAKE, g_strdup(path)}, 1);
}

void proof_clear(proof *each)
{
    g_free(each->path);
    g_free(each->objection);
    result_free(each->graded);
}
