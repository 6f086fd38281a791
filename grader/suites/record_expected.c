/* Writes what the reference does as the expected results of console and batch cases. */
#include "suites/whole_program.h"

#include "base/fatal.h"
#include "base/files.h"
#include "compile/run_built_program.h"
#include "course/cases.h"
#include "submission/submitted_files.h"

#include <stdint.h>
#include <string.h>

/* From here on, the draft's path is that of its output, as a batch case's is. */
static void take_script(test_case *draft)
{
    g_autoptr(GString) bytes = files_read_text(draft->path);
    g_autofree char *output = cases_companion(draft, ".out");
    draft->script = cases_tidy(bytes);
    text_set(&draft->path, output);
}

/* A case for each .in or .args file, with the path that its expected output has or will have. */
static GPtrArray *cases_to_record(const assignment *task, const test_suite *suite)
{
    /* The drafts last as long as the assignment does. */
    static GPtrArray *kept;
    test_suite drafts = {.settings = suite->settings, .cases = g_ptr_array_new()};
    kept = kept ? kept : g_ptr_array_new();
    g_ptr_array_add(kept, drafts.cases);
    g_autoptr(GPtrArray) paths = cases_list(task, suite, ".in");
    g_ptr_array_extend_and_steal(paths, cases_list(task, suite, ".args"));
    if (suite->kind != &console_suite)
        g_ptr_array_extend_and_steal(paths, cases_list(task, suite, NULL));
    g_autoptr(GPtrArray) done = strings_new();
    EACH (char, path, paths) {
        g_autofree char *expected =
            cases_companion(&(test_case){.path = path}, strrchr(suite->case_files, '.'));
        g_autofree char *input = cases_companion(&(test_case){.path = path}, ".in");
        /* A session that was written by hand has its input in it. */
        if (strings_contain(done, expected) ||
            (suite->kind == &console_suite && !files_exist(input) && files_exist(expected)))
            continue;
        strings_add(done, "%s", expected);
        test_case *draft = cases_add(&drafts, expected, false, "");
        cases_read_companions((assignment *)task, draft, suite->kind != &console_suite);
        if (suite->kind == &command_suite)
            take_script(draft);
    }
    assignment_require_sound(task);
    return drafts.cases;
}

static char *lines_to_type(const test_case *draft, bool *is_left_waiting)
{
    g_autofree char *path = cases_companion(draft, ".in");
    g_autoptr(GString) bytes = files_exist(path) ? files_read_text(path) : g_string_new(NULL);
    char *lines = cases_tidy(bytes);
    if (text_matches("(?m)^(\\{\\{)?\\^D(\\}\\})?$", lines))
        fatal("%s: leave out ^D, since input ends after the last line anyway", path);
    *is_left_waiting = text_matches("(^|\\n)\\^C\\n\\z", lines);
    lines[strlen(lines) - (*is_left_waiting ? strlen("^C\n") : 0)] = '\0';
    return lines;
}

/* Fatal if the reference could not open a file that lies near the case: the author surely meant the
 * case to have it. Any other missing file is taken to be on purpose, and is only noted. */
static void require_files_given(const assignment *task, const test_case *draft, GPtrArray *events,
                                GPtrArray *told)
{
    g_autofree char *reference = assignment_area(task, "reference");
    g_autofree char *cases = g_path_get_dirname(draft->path);
    const char *near[] = {task->folder, cases, reference, task->course, "."};
    EACH (run_event, event, events) {
        if (event->kind != EVENT_UNOPENED)
            continue;
        const char *name = event->text;
        bool is_denied = false;
        for (size_t i = 0; i < G_N_ELEMENTS(near); i++) {
            g_autofree char *path = files_join(near[i], name);
            is_denied |= g_file_test(path, G_FILE_TEST_IS_REGULAR);
        }
        if (is_denied)
            fatal("the reference was denied the file %s in the case %s: a case can reach only its "
                  "own folder, so put the file in %s.files/",
                  name, draft->name, draft->name);
        strings_add(told, "  in which the reference finds no file named %s", name);
    }
}

/* Escapes the printed text, so that each line is a pattern that matches itself. */
static void escape_lines(transcript *session)
{
    g_autoptr(transcript) plain = transcript_of(session->text);
    g_array_append_vals(plain->typed, session->typed->data, session->typed->len);
    g_string_truncate(session->text, 0);
    for (guint part = 0; part <= plain->typed->len; part++) {
        span printed = transcript_printed(plain, part);
        g_autofree char *escaped = g_regex_escape_string(plain->text->str + printed.start,
                                                         (int)(printed.end - printed.start));
        g_string_append(session->text, escaped);
        if (part == plain->typed->len)
            break;
        span typed = g_array_index(plain->typed, span, part);
        g_array_index(session->typed, span, part) =
            (span){session->text->len, session->text->len + typed.end - typed.start};
        g_string_append_len(session->text, plain->text->str + typed.start,
                            (gssize)(typed.end - typed.start));
    }
    session->end_at = session->text->len;
}

static GString *session_to_save(const test_case *draft, transcript *session, const char *input,
                                GPtrArray *told)
{
    g_autofree char *typed = transcript_input(session, session->typed->len);
    const char *unread = input + strlen(typed);
    if (unread[strspn(unread, " \t\n")])
        fatal("%s: the reference ends without reading line %u", draft->name,
              session->typed->len + 1);
    g_autofree char *marked = transcript_format(session);
    g_autoptr(transcript) reread = transcript_parse(marked);
    if (!g_string_equal(reread->text, session->text) || reread->typed->len != session->typed->len ||
        !g_utf8_validate(marked, -1, NULL))
        fatal(
            "%s: a console case must be UTF-8, without \\r, and without {{ }} at the end of a line",
            draft->name);
    if (session->ends_input)
        strings_add(told, "  which ends with end of input, so the handout must say what that does");
    return g_string_new(marked);
}

static void save(const test_case *draft, const char *ending, const GString *bytes, GPtrArray *told)
{
    char *path = cases_companion(draft, ending);
    g_autofree char *folder = g_path_get_dirname(path);
    files_make_folder(folder);
    files_write(path, bytes->str, bytes->len);
    g_ptr_array_add(told, path);
}

static void save_files(const test_case *draft, const sandbox_outcome *outcome, bool is_new,
                       GPtrArray *told)
{
    g_autoptr(GPtrArray) left = submitted_list_new();
    submitted_add_folder(left, outcome->home, "");
    EACH (submitted_file, file, left) {
        g_autofree char *ending = g_strconcat(".after", file->path + strlen(outcome->home), NULL);
        g_autofree char *expected = cases_companion(draft, ending);
        g_autofree char *supplied =
            draft->files ? files_join(draft->files, file->path + strlen(outcome->home)) : NULL;
        g_autoptr(GString) before = supplied ? files_try_read(supplied, SIZE_MAX) : NULL;
        g_autoptr(GString) bytes = files_read(file->path);
        if (files_exist(expected) || (is_new && !(before && g_string_equal(before, bytes))))
            save(draft, ending, bytes, told);
    }
}

/* A first recording also saves a failing status, standard error and changed files. A later one
 * renews only the files that the author has kept. */
static void record_case(const build *made, const test_suite *suite, const test_case *draft,
                        GPtrArray *told)
{
    bool is_new = !files_exist(draft->path);
    bool has_patterns = draft->settings.rules.compare == COMPARE_PATTERNS;
    if (suite->keeps_expected && !is_new)
        return;
    if (has_patterns && !is_new) {
        strings_add(told, "%s is kept, since its patterns are yours", draft->path);
        return;
    }
    g_autofree char *program = suite_program(suite);
    bool is_left_waiting = false;
    g_autofree char *input = draft->input ? g_strdup("") : lines_to_type(draft, &is_left_waiting);
    sandbox_spec spec = program_spec(made, suite, program, draft);
    spec.withheld = NULL; /* the draft may be the first visible case to name a file */
    spec.input = draft->input ? spec.input : input;
    spec.errors = ERRORS_KEPT;
    spec.output_limit = 16 * MEGABYTE;
    spec.ends_input = !is_left_waiting;
    spec.pool = NULL;
    g_autoptr(sandbox_outcome) outcome = run_program(made, &spec);
    g_autoptr(GPtrArray) remarks = strings_new();
    require_files_given(made->space->work->task, draft, outcome->events, remarks);
    g_autofree char *where = g_strconcat("the case ", draft->name, NULL);
    if (is_left_waiting && !events_find(outcome->events, EVENT_WANTS_INPUT))
        fatal("in %s, the reference ends, and does not wait at the ^C", where);
    if (!is_left_waiting)
        suite_require_clean(made, program, outcome, where);
    outcome->session->is_left_waiting = is_left_waiting;
    outcome->code = is_left_waiting ? 0 : outcome->code;

    transcript *session = outcome->session;
    if (has_patterns)
        escape_lines(session);
    g_autoptr(GString) marked =
        draft->input ? NULL : session_to_save(draft, session, input, remarks);
    save(draft, strrchr(draft->path, '.'), marked ? marked : session->text, told);
    strings_extend(told, remarks);
    g_autoptr(GString) status = g_string_new(NULL);
    g_string_printf(status, "%d\n", outcome->code);
    if (draft->status >= 0 || (is_new && outcome->code != 0))
        save(draft, ".status", status, told);
    g_autoptr(transcript) errors = transcript_of(outcome->errors);
    if (has_patterns)
        escape_lines(errors);
    if (draft->errors || (is_new && outcome->errors->len > 0))
        save(draft, ".err", errors->text, told);
    /* With a checker, there may be many right files too. */
    save_files(draft, outcome,
               is_new && !draft->script && !suite->files && !draft->settings.checker, told);
}

void program_record(const build *made, const test_suite *suite, GPtrArray *told)
{
    GPtrArray *drafts = cases_to_record(made->space->work->task, suite);
    finding *problem = drafts->len > 0 ? suite->kind->link(made, suite) : NULL;
    if (problem)
        fatal("the reference does not link: %s", g_strdelimit(problem->message->str, "\n", ' '));
    g_autoptr(GPtrArray) new_cases = g_ptr_array_new();
    EACH (test_case, draft, drafts) {
        /* A script that has no .out judges for itself. */
        if (cases_is_generated(suite, draft->path) || (draft->script && !files_exist(draft->path)))
            continue;
        if (!files_exist(draft->path))
            g_ptr_array_add(new_cases, draft);
        record_case(made, suite, draft, told);
    }
    /* Where some cases must fail, a program that always fails must not pass the others. So a new
     * case with no status gets 0. */
    g_autoptr(GString) success = g_string_new("0\n");
    bool compares_status = cases_compare_status(made->space->work->task, suite);
    EACH (test_case, draft, new_cases) {
        g_autofree char *status = cases_companion(draft, ".status");
        if (compares_status && !files_exist(status))
            save(draft, ".status", success, told);
    }
}

/* An input that was added or edited, and never recorded, would test nothing. */
void program_require_recorded(const assignment *task, const test_suite *suite)
{
    GPtrArray *drafts = cases_to_record(task, suite);
    EACH (test_case, draft, drafts) {
        g_autoptr(GString) recorded = files_try_read(draft->path, SIZE_MAX);
        g_autoptr(transcript) session =
            transcript_parse(recorded && !draft->input ? recorded->str : "");
        g_autofree char *typed = transcript_input(session, session->typed->len);
        g_autofree char *input = draft->input ? g_strdup("") : lines_to_type(draft, &(bool){0});
        if (!recorded || strcmp(g_strchomp(typed), g_strchomp(input)) != 0)
            fatal("%s is not what was recorded: run rpskit record %s",
                  cases_companion(draft, ".in"), task->id);
    }
}
