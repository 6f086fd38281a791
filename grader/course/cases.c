#include "course/cases.h"

#include "base/fatal.h"
#include "base/files.h"
#include "course/kinds.h"

#include <stdint.h>
#include <string.h>

static test_case *add_case(test_suite *suite, const char *path, bool hidden, const char *text)
{
    const char *base = files_base(path);
    const char *dot = strrchr(base, '.');
    test_case *added = g_new(test_case, 1);
    *added = (test_case){.name = g_strndup(base, dot ? (size_t)(dot - base) : strlen(base)),
                         .path = g_strdup(path),
                         .hidden = hidden,
                         .text = g_strdup(text),
                         .story = g_string_new(NULL),
                         .facts = strings_new()};
    g_ptr_array_add(suite->cases, added);
    return added;
}

static void add_scenarios(assignment *task, test_suite *suite, const char *path, const char *text)
{
    bool hidden = assignment_hides(task, files_base(path));
    g_auto(GStrv) lines = text_lines(text);
    test_case *current = NULL;
    for (int i = 0; lines[i]; i++) {
        const char *line = g_strstrip(lines[i]);
        if (*line == '\0' || *line == '#')
            continue;
        const char *rest = line + 1 + (line[1] == ' ');
        if (*line == '>')
            current = add_case(suite, path, hidden, rest);
        else if (current && *line == '|')
            g_string_append_printf(current->story, "%s\n", rest);
        else if (current && *line == '=' && strstr(rest, ": "))
            g_ptr_array_add(current->facts, g_strdup(rest));
        else
            assignment_reject(
                task, "%s:%d: write \"> scenario\", and then \"| story\" or \"= name: value\"",
                path, i + 1);
    }
}

/* The first case to fail is the one that the student is shown, so it should be the smallest. */
static int compare_cases(const void *left, const void *right)
{
    const test_case *a = *(test_case *const *)left;
    const test_case *b = *(test_case *const *)right;
    if (a->hidden != b->hidden)
        return a->hidden - b->hidden;
    return a->story->len + b->story->len > 0 ? 0 : (int)strlen(a->text) - (int)strlen(b->text);
}

static bool name_is_hidden_by(const char *pattern, const char *name)
{
    g_autofree char *with_any_ending = g_strconcat(pattern, ".*", NULL);
    return g_pattern_match_simple(pattern, name) || g_pattern_match_simple(with_any_ending, name);
}

bool assignment_hides(const assignment *task, const char *name)
{
    for (char **pattern = task->hidden; pattern && *pattern; pattern++)
        if (name_is_hidden_by(*pattern, name))
            return true;
    return false;
}

void assignment_require_hidden_cases(const assignment *task)
{
    for (char **pattern = task->hidden; *pattern; pattern++) {
        bool used = false;
        EACH (test_suite, suite, task->suites)
            EACH (test_case, trial, suite->cases)
                used = used || name_is_hidden_by(*pattern, files_base(trial->path));
        if (!used)
            fatal("%s/manifest.ini: [assignment] hidden: no case's name matches %s", task->folder,
                  *pattern);
    }
}

static void add_session(assignment *task, test_suite *suite, const char *path, const char *text)
{
    add_case(suite, path, assignment_hides(task, files_base(path)), text);
}

static void load_files(assignment *task, test_suite *suite,
                       void (*add)(assignment *, test_suite *, const char *, const char *))
{
    g_autofree char *pattern = files_join(task->folder, suite->case_files);
    g_autofree char *folder = g_path_get_dirname(pattern);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        if (*name == '.' || !g_pattern_match_simple(files_base(pattern), name))
            continue;
        g_autofree char *path = files_join(folder, name);
        g_autoptr(GString) bytes = files_try_read(path, SIZE_MAX);
        if (!bytes || !g_utf8_validate_len(bytes->str, bytes->len, NULL)) {
            assignment_reject(task, "%s: %s", path,
                              bytes ? "save this file as UTF-8" : g_strerror(errno));
            return;
        }
        /* Editors drop a last newline, and a program may leave it out anyway. */
        if (bytes->len > 0 && !strchr("\r\n", bytes->str[bytes->len - 1]))
            g_string_append_c(bytes, '\n');
        add(task, suite, path, bytes->str);
    }
    if (suite->cases->len == 0)
        assignment_reject(
            task,
            "%s/manifest.ini: [suite %s] cases: no case matches %s (if you have .in files, "
            "record them)",
            task->folder, suite->id, suite->case_files);
    g_ptr_array_sort(suite->cases, compare_cases);
}

void cases_load_sessions(assignment *task, test_suite *suite)
{
    load_files(task, suite, add_session);
}

void cases_load_scenarios(assignment *task, test_suite *suite)
{
    load_files(task, suite, add_scenarios);
}

void assignment_load_cases(assignment *task)
{
    EACH (test_suite, suite, task->suites)
        if (!suite->cases && !task->problem) {
            suite->cases = g_ptr_array_new();
            suite->kind->load(task, suite);
        }
}
