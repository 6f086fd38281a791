#include "score/machine_proof.h"

#include "base/embedded.h"
#include "base/fatal.h"
#include "base/files.h"
#include "course/course.h"
#include "explain/build_failure.h"
#include "score/judging.h"
#include "submission/choose_files.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

#include <string.h>
#include <sys/utsname.h>

#define PROGRAM "score/known/program.txt"

/* What the cache holds for a machine that is proved. */
#define AS_USUAL "proved\n"
#define LINE_BY_LINE "proved, with each line typed as it is read\n"

static const double hang_seconds = 0.05;

typedef struct {
    const char *name, *subject;
    const char *session; /* after the first prompt */
    cause why;           /* NULL if it is right */
} known_case;

/* The first case leaves a part of a line unread, which the second case must not find. */
static const known_case known_cases[] = {
    {"typed", "typed input", "{{t}}\n{{a}}\n-a\n{{b}}\n+b\n{{c}}\n-c\n{{d}}\n-d\n{{left}}\n", NULL},
    {"after", "typed input", "{{n}}\n", NULL},
    {"file", "a file", "{{f}}\nwritten\n", NULL},
    {"signal", "a signal", "{{s}}\nTA\n", NULL},
    {"memory", "a memory error", "{{m}}\n", CAUSE_MEMORY_ERROR},
    {"unset", "a value that was never set", "{{u}}\n", CAUSE_UNINITIALISED},
    {"leak", "a leak", "{{l}}\n", CAUSE_LEAK},
    {"hang", "an endless loop", "{{h}}\n", CAUSE_TIMEOUT},
};

static void put(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = files_join(folder, name);
    files_write_text(path, text);
}

static assignment *known_assignment(void)
{
    static assignment *task;
    if (task)
        return task;
    g_autofree char *course = files_join(files_temp_root(), "known");
    g_autofree char *folder = files_join(course, "assignments/known");
    g_autofree char *work = files_join(course, "reference/known");
    files_make_folder(folder);
    files_make_folder(work);
    put(folder, "manifest.ini", embedded_text("score/known/manifest.ini"));
    put(work, "known.c", embedded_text(PROGRAM));
    for (size_t i = 0; i < G_N_ELEMENTS(known_cases); i++) {
        g_autofree char *name = g_strconcat(known_cases[i].name, ".txt", NULL);
        g_autofree char *session = g_strconcat("Which? ", known_cases[i].session, NULL);
        put(folder, name, session);
    }
    task = course_load_apart(course, "known");
    support_prepare(task);
    return task;
}

/* The line whose comment names the cause, or 0. */
static int line_of(cause why)
{
    g_autofree char *comment = g_strdup_printf("/* %s */", why->name);
    g_auto(GStrv) lines = text_lines(embedded_text(PROGRAM));
    for (int i = 0; lines[i]; i++)
        if (strstr(lines[i], comment))
            return i + 1;
    return 0;
}

static char *describe(const finding *found)
{
    return g_strdup_printf("%s on line %d: %s", found->why ? found->why->name : "a fault",
                           found->line, g_strdelimit(found->message->str, "\n", ' '));
}

/* Judges a known case. Returns NULL if the verdict is right, or else describes the wrong
 * verdict. */
static char *misjudgement(runner *checked, const known_case *known)
{
    const assignment *task = checked->made->space->work->task;
    test_suite *suite = task->suites->pdata[0];
    EACH (test_case, each, suite->cases)
        each->settings.seconds =
            known->why == CAUSE_TIMEOUT ? hang_seconds : suite->settings.seconds;
    g_autoptr(scoresheet) marks = judging_run(checked, (case_choice){.name = known->name});
    if (marks->problem)
        return describe(marks->problem);
    int line = known->why ? line_of(known->why) : 0;
    bool is_found = !known->why;
    EACH (tally, entry, marks->tallies) {
        const finding *found = entry->first;
        if (found && (found->why != known->why || (line && found->line != line)))
            return describe(found);
        is_found |= found != NULL;
    }
    return is_found ? NULL : g_strdup("nothing wrong");
}

/* Returns the first case that is misjudged, with its wrong verdict in `*seen`; or NULL. */
static const known_case *try_known_cases(runner *checked, char **seen)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known_cases); i++) {
        g_free(*seen);
        if ((*seen = misjudgement(checked, &known_cases[i])))
            return &known_cases[i];
    }
    return NULL;
}

/* Returns AS_USUAL, or LINE_BY_LINE if the cases pass only with input typed that way. Fatal if they
 * fail both ways. */
static const char *prove(void)
{
    if (!sandbox_can_filter())
        fatal("without seccomp, no program can be graded: is this an emulator, or WSL 1?");
    assignment *task = known_assignment();
    g_autofree char *path = assignment_area(task, "reference");
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work = submission_at(task, path, files);
    g_autoptr(build) made = build_new(work, (build_options){0});
    g_autoptr(finding) problem = build_compile(made) ? NULL : explain_compile(made);
    if (problem)
        fatal("nothing was graded, since %s cannot build a right program here (try make setup): "
              "%.300s",
              toolchain_version(),
              g_strdelimit(problem->raw ? problem->raw : problem->message->str, "\n", ' '));
    g_autoptr(runner) checked = runner_new(made);
    /* Falling back on the plain build (plain_builds_last_word.h) would hide a fault in the checked
     * build. */
    checked->has_plain = false;
    g_autofree char *seen = NULL;
    if (!try_known_cases(checked, &seen))
        return AS_USUAL;
    sandbox_type_line_by_line();
    const known_case *wrong = try_known_cases(checked, &seen);
    const char *trouble = made->space->trouble->what;
    if (wrong)
        fatal("nothing was graded, since this machine misjudges the grader's own test of %s. The "
              "verdict should be %s, but was: %.400s%s%s",
              wrong->subject, wrong->why ? wrong->why->name : "right", seen,
              trouble ? " Also, " : "", trouble ? trouble : "");
    return LINE_BY_LINE;
}

char *machine_proof_path(const char *subject)
{
    toolchain_init();
    struct utsname kernel = {0};
    uname(&kernel);
    g_autofree char *grader = files_stamp("/proc/self/exe");
    g_autofree char *machine = g_strdup_printf("%s %s %s %s %s %d %d", subject, kernel.release,
                                               kernel.version, toolchain_identity(), grader,
                                               sandbox_file_boundary(), sandbox_can_filter());
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, machine, -1);
    g_autofree char *name = g_strconcat(sum, ".proof", NULL);
    return files_cache_path(name);
}

static bool is_proved;

void machine_proof_renew(void)
{
    g_autofree char *path = machine_proof_path("");
    files_remove(path);
    g_file_set_contents_full(path, prove(), -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    is_proved = true;
}

void machine_proof_require(void)
{
    if (is_proved)
        return;
    g_autofree char *path = machine_proof_path("");
    g_autoptr(GString) record = files_try_read(path, 100);
    if (record && strcmp(record->str, LINE_BY_LINE) == 0)
        sandbox_type_line_by_line();
    else if (!record || strcmp(record->str, AS_USUAL) != 0)
        machine_proof_renew();
    is_proved = true;
}
