/* Tells which format a source is in, and has it read. */
#include "author/import/import.h"

#include "base/files.h"

#include <errno.h>

enum { LARGEST_SOURCE = 16 << 20 };

static GPtrArray *formats;

void import_add_format(const import_format *format)
{
    formats = formats ? formats : g_ptr_array_new();
    g_ptr_array_add(formats, (void *)format);
}

GPtrArray *import_formats(void)
{
    return formats;
}

/* A folder stands for the tests that are in their usual place in it. */
static char *find_within(const char *source)
{
    static const char *const places[] = {"", ".github/classroom", "autotest", "tests"};
    for (size_t i = 0; files_is_folder(source) && i < G_N_ELEMENTS(places); i++)
        EACH (import_format, format, formats) {
            g_autofree char *path = g_build_filename(source, places[i], format->file_name, NULL);
            if (files_exist(path))
                return g_steal_pointer(&path);
        }
    return g_strdup(source);
}

/* A test that needs links, /proc, another user or the network would fail a right program. */
static void drop_what_cannot_run(test_import *tests)
{
    for (guint i = 0; i < tests->cases->len;) {
        const import_case *trial = tests->cases->pdata[i];
        g_auto(GStrv) refused =
            text_match("(?m)(?:^|[;&|(])\\s*(ln|mkfifo|valgrind|gdb|strace|sudo|curl|wget|docker|"
                       "pip3?|npm|git)\\s",
                       trial->script->str);
        if (refused)
            import_leave_out(tests, trial->line, "the test %s, since %s cannot run in the sandbox",
                             trial->name, refused[1]);
        if (refused)
            g_ptr_array_remove_index(tests->cases, i);
        else
            i++;
    }
}

static void reject_format(test_import *tests)
{
    g_autoptr(GPtrArray) names = strings_new();
    EACH (import_format, format, formats)
        strings_add(names, "%s", format->file_name);
    g_autofree char *list = strings_join(names, ", ");
    import_reject(tests, 0,
                  "give one of these files, or its folder: %s. For any other tests, a workflow's "
                  "among them, see \"Moving a course\" in docs/recipes.md",
                  list);
}

test_import *import_read(const char *source, const char *name)
{
    g_autofree char *path = find_within(source);
    test_import *tests = import_new(path, name);
    g_autoptr(GString) bytes = files_try_read(path, LARGEST_SOURCE + 1);
    int error = errno;
    const import_format *format = NULL;
    EACH (import_format, each, formats)
        format = !format && text_matches(each->pattern, files_base(path)) ? each : format;
    if (files_is_folder(path) || (bytes && !format))
        reject_format(tests);
    else if (!bytes)
        import_reject(tests, 0, "%s", g_strerror(error));
    else if (bytes->len > LARGEST_SOURCE)
        import_reject(tests, 0, "it is larger than the limit of 16 MB");
    else if (!text_is_plain(bytes))
        import_reject(tests, 0, "save this file as UTF-8");
    if (tests->problem || !bytes || !format)
        return tests;
    g_autofree char *text = text_plain(bytes->str);
    format->read(tests, text);
    drop_what_cannot_run(tests);
    if (tests->cases->len == 0)
        import_reject(tests, 1, "no test could be read from here on");
    return tests;
}
