/* The tests of OSTEP's projects: a folder with N.run, N.out, N.err, N.rc and N.desc for each.
 *
 * Their runner starts in the folder above, with `tests` and `tests-out` in it. */
#include "author/import/import.h"

#include "base/files.h"

#include <string.h>

#define OF_THE_RUNNER "/(\\d+\\.(run|out|err|rc|desc|pre|post|other)|pre)$"

static GString *part(test_import *tests, const char *inner, int number, const char *ending)
{
    g_autofree char *name = g_strdup_printf("%s/%d.%s", inner, number, ending);
    return import_file(tests, name);
}

/* A test may use another's expected output as a file to work on. */
static void give_results_named(test_import *tests, import_case *trial, const char *inner,
                               int number)
{
    g_auto(GStrv) named = text_match("tests/(\\d{1,4})\\.(out|err)\\b", trial->script->str);
    int other = named ? (int)g_ascii_strtoll(named[1], NULL, 10) : number;
    GString *bytes = other != number ? part(tests, inner, other, named[2]) : NULL;
    if (bytes)
        g_hash_table_insert(trial->given, g_strdup(named[0]), bytes);
}

/* For a test whose set-up writes its own expected results. */
static void compare_in_script(import_case *trial, int number, const char *command)
{
    g_string_append_printf(trial->script,
                           "{ %s; } >printed.out 2>printed.err\nstatus=$?\n"
                           "diff tests/%d.out printed.out && diff tests/%d.err printed.err && "
                           "test $status = %d\n",
                           command, number, number, MAX(trial->status, 0));
    g_autofree char *stem = g_strdup_printf("tests/%d", number);
    GString **expected[] = {&trial->output, &trial->errors};
    for (int i = 0; i < 2; i++)
        if (*expected[i])
            g_hash_table_insert(trial->given, g_strconcat(stem, i ? ".err" : ".out", NULL),
                                g_steal_pointer(expected[i]));
    trial->status = 0;
}

static void read_test(test_import *tests, const char *inner, int number, GString *command)
{
    g_autofree char *label = g_strdup_printf("%d", number);
    import_case *trial = import_add_case(tests, label, 0);
    g_autoptr(GString) title = part(tests, inner, number, "desc");
    g_autoptr(GString) status = part(tests, inner, number, "rc");
    g_autoptr(GString) before = part(tests, inner, number, "pre");
    g_autofree char *once_name = files_join(inner, "pre");
    g_autoptr(GString) once = import_file(tests, once_name);
    trial->title = title ? g_strdelimit(text_plain(title->str), "\n", ' ') : NULL;
    trial->output = part(tests, inner, number, "out");
    trial->errors = part(tests, inner, number, "err");
    trial->status = status ? (int)(g_ascii_strtoull(status->str, NULL, 10) % 256) : -1;
    if (!trial->output || !trial->errors || !status)
        import_leave_out(tests, 0, "test %d lacks its .out, .err or .rc, so that is not compared",
                         number);
    GString *other = part(tests, inner, number, "other");
    if (other)
        g_hash_table_insert(trial->after, g_strdup_printf("tests-out/%d.other", number), other);

    g_autofree char *line = g_strstrip(g_strdelimit(text_plain(command->str), "\n", ' '));
    g_autofree char *set_up =
        g_strconcat(once ? once->str : "", "\n", before ? before->str : "", NULL);
    g_autofree char *own_results = g_strdup_printf("tests/%d\\.(out|err)", number);
    if (strstr(line, "tests-out") || strstr(set_up, "tests-out"))
        g_string_append(trial->script, "mkdir tests-out\n");
    if (*g_strstrip(set_up))
        g_string_append_printf(trial->script, "{\n%s\n} >/dev/null 2>&1\n", set_up);
    if (text_matches(own_results, set_up))
        compare_in_script(trial, number, line);
    else
        g_string_append(trial->script, line);
    give_results_named(tests, trial, inner, number);
    if (trial->output && text_is_plain(trial->output))
        import_use_checker(tests, trial, "exact", "");
}

static void give_as_tests(test_import *tests, const char *inner)
{
    import_give(tests, inner, OF_THE_RUNNER);
    g_autoptr(GList) names = g_hash_table_get_keys(tests->given);
    for (GList *each = names; each; each = each->next) {
        g_autofree char *name = NULL;
        void *bytes = NULL;
        g_hash_table_steal_extended(tests->given, each->data, (void **)&name, &bytes);
        g_hash_table_insert(tests->given, g_strconcat("tests", name + strlen(inner), NULL), bytes);
    }
}

static void read_folder(test_import *tests, const char *first)
{
    g_autofree char *folder = g_canonicalize_filename(tests->folder, NULL);
    g_autofree char *above = g_path_get_dirname(folder);
    const char *inner = files_base(folder);
    text_set(&tests->path, tests->folder);
    text_set(&tests->folder, above);
    g_auto(GStrv) program = text_match("(?<![\\w/.])\\./([\\w-]+)(?![\\w./-])", first);
    if (program) {
        text_set(&tests->program, program[1]);
        strings_add(tests->student_files, "%s.c", program[1]);
    }
    give_as_tests(tests, inner);
    g_autoptr(GPtrArray) names = files_list(folder);
    int count = 0;
    for (GString *command; !tests->problem && (command = part(tests, inner, count + 1, "run"));
         g_string_free(command, TRUE))
        read_test(tests, inner, ++count, command);
    EACH (char, name, names)
        if (g_str_has_suffix(name, ".run") &&
            (!text_matches("^[1-9]\\d*\\.run$", name) || g_ascii_strtod(name, NULL) > count))
            import_leave_out(tests, 0, "%s, since the runner stops before it, at %d.run", name,
                             count);
}

static const import_format ostep_format = {"1.run", "^1\\.run$", read_folder};
ADD_IMPORT_FORMAT(ostep_format)
