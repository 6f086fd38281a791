#include "score/assignment_digest.h"

#include "base/files.h"
#include "course/course.h"
#include "submission/submitted_files.h"

#include <string.h>

static void digest_folder(GChecksum *checksum, const char *folder)
{
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        if (submitted_is_litter(name) || strcmp(name, "README.md") == 0)
            continue;
        g_checksum_update(checksum, (const guchar *)name, (gssize)strlen(name) + 1);
        if (files_is_folder(path))
            digest_folder(checksum, path);
        else
            files_digest(checksum, path);
    }
}

/* A manifest may name a file outside its folder, which may include the headers beside it. */
static void digest_outsider(GChecksum *checksum, const char *path)
{
    if (!path || !strstr(path, "../"))
        return;
    if (files_is_folder(path))
        digest_folder(checksum, path);
    files_digest(checksum, path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *neighbour = files_join(folder, name);
        if (g_str_has_suffix(name, ".h"))
            files_digest(checksum, neighbour);
    }
}

static void digest_outside_cases(GChecksum *checksum, const assignment *task, const char *names)
{
    if (!names || (!strstr(names, "../") && !g_path_is_absolute(names)))
        return;
    g_autofree char *cases = g_canonicalize_filename(names, task->folder);
    g_autofree char *folder = g_path_get_dirname(cases);
    digest_folder(checksum, folder);
}

static void digest_suite(GChecksum *checksum, const assignment *task, const test_suite *suite)
{
    for (char **driver = suite->drivers; driver && *driver; driver++) {
        files_digest(checksum, *driver);
        digest_outsider(checksum, *driver);
    }
    digest_outsider(checksum, suite->settings.checker);
    digest_outsider(checksum, suite->files);
    digest_outsider(checksum, suite->tests);
    digest_outside_cases(checksum, task, suite->case_files);
    for (char **names = suite->more_case_files; names && *names; names++)
        digest_outside_cases(checksum, task, *names);
}

static char *digest_all(const assignment *task, bool with_reference)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    digest_folder(checksum, task->folder);
    EACH (test_suite, suite, task->suites)
        digest_suite(checksum, task, suite);
    for (char **path = task->provided; *path; path++)
        digest_outsider(checksum, *path);
    for (int i = 0; with_reference && i < 2; i++) {
        g_autofree char *subjects = assignment_area(task, i ? "reference/mistakes" : "reference");
        digest_folder(checksum, subjects);
    }
    EACH (char, course, course_folders()) {
        g_autofree char *folder = files_join(course, "assignments/include");
        digest_folder(checksum, folder);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

char *assignment_digest(const assignment *task)
{
    /* A student's own tests are run on the reference and on the known mistakes. */
    return digest_all(task, task->test_files->len > 0);
}

char *assignment_digest_with_reference(const assignment *task)
{
    return digest_all(task, true);
}
