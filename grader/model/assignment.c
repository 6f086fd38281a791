/* Reads and validates manifest.ini. */
#include "model/assignment.h"

#include "model/fatal.h"
#include "model/files.h"

#include <string.h>

static const char *const suite_kinds[] = {"console", "driver", "strategy", NULL};
static const char *const check_kinds[] = {"output",      "spacing", "clean-run", "operator",
                                          "legal-moves", "history", "manual",    NULL};

/* Each key is removed as it is read, so whatever remains is a mistake. */
typedef struct {
    const char *path;
    GKeyFile *keys;
    const char *group;
} manifest;

static G_NORETURN void reject(const manifest *file, const char *key, const char *problem)
{
    fatal("%s: [%s] %s: %s", file->path, file->group, key, problem);
}

static char *take_optional(const manifest *file, const char *key)
{
    g_autofree char *value = g_key_file_get_value(file->keys, file->group, key, NULL);
    g_key_file_remove_key(file->keys, file->group, key, NULL);
    return value && *g_strstrip(value) ? g_steal_pointer(&value) : NULL;
}

static char *take(const manifest *file, const char *key)
{
    char *value = take_optional(file, key);
    if (!value)
        reject(file, key, "this key is missing");
    return value;
}

static char **take_list(const manifest *file, const char *key, bool required)
{
    g_autofree char *value = required ? take(file, key) : take_optional(file, key);
    g_auto(GStrv) parts = g_strsplit_set(value ? value : "", ",;", -1);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_strv_builder_add(list, *part);
    return g_strv_builder_end(list);
}

static char **take_files(const manifest *file, const assignment *task, const char *key,
                         bool required)
{
    char **names = take_list(file, key, required);
    for (char **name = names; *name; name++) {
        char *path = files_join(task->folder, *name);
        if (!files_exist(path))
            reject(file, key, g_strdup_printf("there is no file %s", *name));
        g_free(*name);
        *name = path;
    }
    return names;
}

static int take_kind(const manifest *file, const char *const *kinds)
{
    g_autofree char *value = take(file, "kind");
    for (int i = 0; kinds[i]; i++)
        if (g_ascii_strcasecmp(value, kinds[i]) == 0)
            return i;
    reject(file, "kind", g_strconcat("use one of ", g_strjoinv(", ", (char **)kinds), NULL));
}

static void read_assignment(const manifest *file, assignment *task)
{
    g_autofree char *format = take(file, "format");
    if (strcmp(format, "1") != 0)
        reject(file, "format",
               text_matches("^\\d+$", format)
                   ? "this version of rpskit reads format 1"
                   : "write just 1: values take no quotes, and a comment needs a line of its own");
    task->name = take(file, "name");
    task->title = take(file, "title");
    task->file = take(file, "file");
    if (!text_matches("^[^/]+\\.c$", task->file))
        reject(file, "file", "give the name of a .c file, without a folder");
    task->defines = take_optional(file, "defines");
    task->hidden = take_list(file, "hidden", false);
    task->choices = take_list(file, "choices", false);
    task->run_with = take_files(file, task, "run_with", false);
}

static void read_suite(const manifest *file, assignment *task, const char *id)
{
    test_suite *suite = g_new0(test_suite, 1);
    g_ptr_array_add(task->suites, suite);
    suite->id = g_strdup(id);
    suite->kind = take_kind(file, suite_kinds);
    suite->pattern = take(file, "cases");
    suite->drivers = take_files(file, task, "driver", suite->kind == SUITE_DRIVER);
}

static void read_output_check(const manifest *file, const assignment *task, rubric_check *check)
{
    g_autofree char *suite_id = take(file, "suite");
    EACH (test_suite, suite, task->suites)
        if (strcmp(suite->id, suite_id) == 0 && suite->kind != SUITE_STRATEGY)
            check->suite = suite;
    if (!check->suite)
        reject(file, "suite", "no console or driver suite above this check has that name");
    g_autofree char *lines = take_optional(file, "lines");
    GError *error = NULL;
    check->lines = lines ? g_regex_new(lines, G_REGEX_RAW, 0, &error) : NULL;
    if (error)
        reject(file, "lines", error->message);
}

static void read_check(const manifest *file, assignment *task, const char *id)
{
    rubric_check *check = g_new0(rubric_check, 1);
    check->id = g_strdup(id);
    check->kind = take_kind(file, check_kinds);
    check->title = take(file, "title");
    g_autofree char *points = take(file, "points");
    if (!text_matches("^\\d{1,4}(\\.\\d{1,2})?$", points) || g_ascii_strtod(points, NULL) == 0)
        reject(file, "points", "give a number above 0, such as 2 or 1.5");
    check->points = g_ascii_strtod(points, NULL);
    check->needs = take_list(file, "needs", false);
    for (char **needed = check->needs; *needed; needed++)
        if (!assignment_check_named(task, *needed))
            reject(file, "needs", g_strdup_printf("no check above this one is named %s", *needed));

    if (check->kind == CHECK_OUTPUT)
        read_output_check(file, task, check);
    else if (check->kind == CHECK_OPERATOR)
        check->words = take_list(file, "operators", true);
    else if (check->kind == CHECK_MANUAL)
        check->words = take_list(file, "files", false);
    else if (assignment_check(task, check->kind))
        reject(file, "kind", "only one check may be of this kind");
    if ((check->kind == CHECK_HISTORY || check->kind == CHECK_LEGAL_MOVES) &&
        !assignment_strategy_suite(task))
        reject(file, "kind", "it needs a strategy suite above it");
    g_ptr_array_add(task->checks, check);
}

static void read_group(const manifest *file, assignment *task)
{
    g_auto(GStrv) heading = text_match("^(suite|check) +([\\w.-]+)$", file->group);
    if (strcmp(file->group, "assignment") == 0)
        read_assignment(file, task);
    else if (!heading)
        reject(file, "heading", "use [assignment], [suite NAME] or [check NAME]");
    else if (strcmp(heading[1], "suite") == 0)
        read_suite(file, task, heading[2]);
    else
        read_check(file, task, heading[2]);
    g_auto(GStrv) unread = g_key_file_get_keys(file->keys, file->group, NULL, NULL);
    if (*unread)
        reject(file, *unread, "this key does not belong here");
}

/* Whatever a program does wrong, some check must be there to lose points for it. */
static void require_an_owner_for_every_fault(const char *path, const assignment *task)
{
    if (!task->name || task->suites->len == 0)
        fatal("%s: it needs an [assignment] and a [suite NAME]", path);
    if (!assignment_check(task, CHECK_CLEAN_RUN))
        fatal("%s: it needs a check with kind = clean-run", path);
    if (assignment_strategy_suite(task) && !assignment_check(task, CHECK_LEGAL_MOVES))
        fatal("%s: a strategy needs a check with kind = legal-moves", path);
    EACH (test_suite, suite, task->suites) {
        int owners = 0;
        EACH (rubric_check, check, task->checks)
            owners += check->suite == suite && !check->lines;
        if (suite->kind != SUITE_STRATEGY && owners != 1)
            fatal("%s: [suite %s] lines: exactly one of its output checks must leave this key out",
                  path, suite->id);
    }
}

/* GKeyFile would merge a repeated heading or key in silence, and knows nothing of letter case. */
static char *normalise(const char *path)
{
    g_autoptr(GString) bytes = files_read_text(path);
    g_auto(GStrv) lines = text_lines(bytes->str);
    g_autoptr(GPtrArray) seen = strings_new();
    const char *heading = "";
    for (char **line = lines; *line; line++) {
        bool is_heading = *g_strstrip(*line) == '[';
        if (**line == '#' || **line == '\0')
            continue;
        for (char *letter = *line; *letter && !strchr(" =", *letter); letter++)
            *letter = g_ascii_tolower(*letter);
        heading = is_heading ? *line : heading;
        g_autofree char *name =
            g_strdup_printf("%s %.*s", heading, is_heading ? 0 : (int)strcspn(*line, "="), *line);
        if (strings_contain(seen, g_strchomp(name)))
            fatal("%s: %s: this is there twice", path, name);
        g_ptr_array_add(seen, g_steal_pointer(&name));
    }
    return g_strjoinv("\n", lines);
}

assignment *assignment_load(const char *course, const char *id)
{
    assignment *task = g_new0(assignment, 1);
    task->id = g_strdup(id);
    task->course = g_strdup(course);
    task->folder = assignment_area(task, "assignments");
    task->suites = g_ptr_array_new();
    task->checks = g_ptr_array_new();

    g_autofree char *path = files_join(task->folder, "manifest.ini");
    g_autofree char *text = normalise(path);
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!g_key_file_load_from_data(keys, text, strlen(text), G_KEY_FILE_NONE, &error))
        fatal("%s: %s", path, error->message);
    g_auto(GStrv) groups = g_key_file_get_groups(keys, NULL);
    for (char **group = groups; *group; group++)
        read_group(&(manifest){path, keys, *group}, task);
    require_an_owner_for_every_fault(path, task);
    return task;
}

char *assignment_area(const assignment *task, const char *area)
{
    return g_build_filename(task->course, area, task->id, NULL);
}

const rubric_check *assignment_check(const assignment *task, check_kind kind)
{
    EACH (rubric_check, check, task->checks)
        if (check->kind == kind)
            return check;
    return NULL;
}

const rubric_check *assignment_check_named(const assignment *task, const char *id)
{
    EACH (rubric_check, check, task->checks)
        if (g_ascii_strcasecmp(check->id, id) == 0)
            return check;
    return NULL;
}

const test_suite *assignment_strategy_suite(const assignment *task)
{
    EACH (test_suite, suite, task->suites)
        if (suite->kind == SUITE_STRATEGY)
            return suite;
    return NULL;
}
