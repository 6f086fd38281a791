/* Marks what a run leaves other than its lines of output. */
#include "suites/whole_program.h"

#include "base/files.h"
#include "course/cases.h"
#include "explain/difference.h"
#include "submission/submitted_files.h"
#include "suites/checker.h"

#include <stdint.h>
#include <string.h>

/* Marks one thing that the run left, such as a file. Takes `found`, which is NULL if that thing is
 * right. `line` is matched against the checks' `lines` to find the owner. */
static void settle(const program_run *run, const char *line, bool asks_for_something,
                   finding *found, bool is_spacing)
{
    check_mark *owner = verdict_owner(run->marks, line);
    mark_expect(owner, asks_for_something);
    if (run->end != RUN_ENDED)
        mark_give(owner, run->end == RUN_CUT_SHORT ? MARK_CUT_OFF : MARK_UNREACHED);
    if (run->end == RUN_CUT_SHORT && found && is_spacing)
        mark_give(verdict_spacing(run->marks, owner), MARK_CUT_OFF);
    /* A wrong status or file costs a checker's share, and so it must in a run that was stopped. */
    if (found && run->end != RUN_ENDED)
        owner->share = 0;
    if (!found || run->end != RUN_ENDED) {
        finding_free(found);
        return;
    }
    if (!found->is_complete)
        program_show_how(run, found->message, G_MAXUINT);
    mark_charge(is_spacing ? verdict_spacing(run->marks, owner) : owner, found);
}

static finding *differs(const program_run *run, const char *what)
{
    return finding_new(CAUSE_WRONG_OUTPUT, "%s differs in the case \"%s\":", what,
                       run->trial->name);
}

static finding *compare_bytes(const program_run *run, const char *what, const GString *want,
                              const GString *got)
{
    if (g_string_equal(want, got))
        return NULL;
    finding *found = differs(run, what);
    difference_show_bytes(found->message, want, got);
    found->is_of_bytes = true;
    return found;
}

static finding *compare_text(const program_run *run, const char *what, const GString *want,
                             const GString *got, bool *is_spacing)
{
    if (!text_is_plain(want) || g_string_equal(want, got))
        return compare_bytes(run, what, want, got);
    g_autofree char *tidy = cases_tidy(want);
    g_autoptr(transcript) wanted = transcript_new();
    g_string_append(wanted->text, tidy);
    g_autoptr(transcript) written = transcript_of(got);
    g_autoptr(GArray) lines =
        compare_transcripts(wanted, written, RUN_ENDED, &run->trial->settings.rules);
    for (guint i = 0; i < lines->len; i++) {
        const line_mark *slip = &g_array_index(lines, line_mark, i);
        if (slip->verdict == LINE_RIGHT)
            continue;
        finding *found = differs(run, what);
        difference_show(found, wanted, written, slip, RUN_ENDED, &run->trial->settings.rules);
        *is_spacing = slip->verdict == LINE_SPACING;
        return found;
    }
    return NULL;
}

static void mark_file(const program_run *run, const submitted_file *expected)
{
    g_autofree char *path =
        files_join(run->outcome->home, expected->path + strlen(run->trial->after));
    g_autofree char *line = g_strconcat("file: ", expected->shown, NULL);
    g_autofree char *what = g_strconcat("The file ", expected->shown, NULL);
    g_autoptr(GString) want = files_read(expected->path);
    /* A case that the ladder gave up on was never run, so it has no folder. */
    g_autoptr(GString) got = run->outcome->home ? files_try_read(path, SIZE_MAX) : NULL;
    bool is_spacing = false;
    finding *found = got ? compare_text(run, what, want, got, &is_spacing)
                         : finding_new(CAUSE_WRONG_OUTPUT,
                                       "Your program leaves no file named %s in the case \"%s\".",
                                       expected->shown, run->trial->name);
    g_autofree char *given_path =
        run->trial->files
            ? files_join(run->trial->files, expected->path + strlen(run->trial->after))
            : NULL;
    g_autoptr(GString) given = given_path ? files_try_read(given_path, SIZE_MAX) : NULL;
    settle(run, line, !given || !g_string_equal(given, want), found, is_spacing);
}

static finding *explain_status(const program_run *run)
{
    const test_case *trial = run->trial;
    const sandbox_outcome *outcome = run->outcome;
    finding *found = finding_new(CAUSE_WRONG_RESULT,
                                 "The exit status%s is %d in the case \"%s\", and should be %d.",
                                 trial->script ? " of the whole test command" : "", outcome->code,
                                 trial->name, trial->status);
    if (!program_has_harness(run->marks->task, trial)) {
        g_string_append(found->message, " It is what main returns, or exit is given.");
        return found;
    }
    program_quote(found->message, "It printed:", outcome->output->str, true);
    if (!trial->script)
        program_quote(found->message, "On standard error, it printed:", outcome->errors->str, true);
    return found;
}

void program_mark_status_and_files(const program_run *run)
{
    const test_case *trial = run->trial;
    if (trial->status >= 0 && !run->sample->is_left_waiting) {
        g_autofree char *line = g_strdup_printf("status: %d", trial->status);
        settle(run, line, trial->status != 0 || (trial->script && !trial->output),
               run->outcome->code == trial->status ? NULL : explain_status(run), false);
    }
    if (trial->errors) {
        bool is_spacing = false;
        finding *found =
            compare_text(run, "Standard error", trial->errors, run->outcome->errors, &is_spacing);
        settle(run, "stderr:", trial->errors->len > 0, found, is_spacing);
    }
    if (!trial->after)
        return;
    g_autoptr(GPtrArray) expected = submitted_list_new();
    submitted_add_folder(expected, trial->after, "");
    EACH (submitted_file, file, expected)
        if (file->path)
            mark_file(run, file);
}

bool program_mark_whole(const program_run *run)
{
    const GString *bytes = run->trial->output;
    if (run->trial->settings.checker) {
        finding *found = run->end == RUN_ENDED ? checker_ask(run) : NULL;
        bool passes_silently = !found && run->end == RUN_ENDED && !run->outcome->wrote_files &&
                               program_printed_before(run->got, run->got->text->len) == 0;
        settle(run, "", !passes_silently, found, false);
        if (run->end == RUN_CUT_SHORT)
            verdict_owner(run->marks, "")->share = checker_share_of_unfinished(run);
    } else if (bytes && !text_is_plain(bytes)) {
        settle(run, "", true, compare_bytes(run, "The output", bytes, run->outcome->output), false);
    } else if (bytes || !run->trial->script) {
        return false;
    }
    if (run->end == RUN_WANTS_INPUT)
        mark_charge(
            verdict_owner(run->marks, ""),
            finding_new(CAUSE_WANTS_INPUT,
                        "Your program waits for more input than there is in the case \"%s\".",
                        run->trial->name));
    return true;
}
