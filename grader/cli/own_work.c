#include "cli/own_work.h"

#include "cli/cli.h"
#include "report/report.h"
#include "score/machine_proof.h"
#include "submission/choose_files.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

#include <stdio.h>

own_work *own_work_open(assignment *task, const char *named)
{
    own_work *session = g_new(own_work, 1);
    g_autofree char *path = cli_own_work(task, named);
    session->files = submitted_list_new();
    session->work = submission_at(task, path, session->files);
    support_prepare(task);
    machine_proof_require();
    sandbox_trust_machine();
    return session;
}

void own_work_free(own_work *session)
{
    submission_free(session->work);
    g_ptr_array_unref(session->files);
    g_free(session);
}

char *own_work_details(const finding *problem)
{
    g_autoptr(result) only = result_new(NULL, NULL);
    check_result *check = result_add_check(only, NULL, NULL, 0);
    check_fail(check, problem);
    text_set(&check->raw, NULL);
    return report_check_details(check);
}

char *own_work_describe(const finding *problem)
{
    g_autofree char *details = own_work_details(problem);
    GString *block = g_string_new("\n");
    report_append_block(block, details);
    return g_string_free(block, FALSE);
}

bool own_work_tell(const finding *problem)
{
    g_autofree char *text = problem ? own_work_describe(problem) : NULL;
    if (text)
        fputs(text, stderr);
    return problem;
}
