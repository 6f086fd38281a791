#include "compile/makefile.h"

#include "base/embedded.h"
#include "base/fatal.h"
#include "base/files.h"
#include "compile/workspace.h"
#include "submission/source_validity.h"
#include "submission/student_named_files.h"
#include "toolchain/environment_variables.h"
#include "toolchain/provided_files.h"
#include "toolchain/toolchain.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

enum { CPU_SECONDS = 30, MOST_PROCESSES = 128, MOST_BYTES = 64 << 20, MOST_UNITS = 100 };

#define LOG_FOLDER ".rpskit"
#define MARK "rpskit-unit-"

static char *put_stand_ins(void)
{
    static const char *const files[][2] = {{"cc1", "cc1.sh"},    {"collect2", "collect2.sh"},
                                           {"mark.h", "mark.h"}, {"gcc", "gcc.sh"},
                                           {"cc", "gcc.sh"},     {"clang", "clang.sh"}};
    static GMutex one_at_a_time;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&one_at_a_time);
    char *folder = files_join(sandbox_shared_folder(), "make");
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = files_join(folder, files[i][0]);
        g_autofree char *name = g_strconcat("compile/make/", files[i][1], NULL);
        g_autoptr(GString) text = g_string_new(embedded_text(name));
        must(files_exist(path) ||
                 (g_mkdir_with_parents(folder, 0755) == 0 && g_chmod(folder, 0755) == 0 &&
                  files_try_write_program(path, text)),
             "write", path);
    }
    return folder;
}

/* A service may have renamed main.c as main-1.c. But part-1.c may be what the student calls it. */
static char *name_for_make(const submission *work, const submitted_file *file, const char *texts)
{
    const char *shown = files_base(file->shown);
    g_autofree char *stem = g_strndup(shown, strcspn(shown, "."));
    guint namesakes = 0;
    EACH (submitted_file, other, work->files)
        namesakes += strcmp(other->name, file->name) == 0;
    return file == work->makefile                 ? g_strdup("Makefile")
           : namesakes > 1 || strstr(texts, stem) ? g_strdup(shown)
                                                  : submitted_restored_name(shown);
}

/* What was built on the student's own machine is left out, so that make builds it again. */
static void copy_for_make(const submission *work, const char *folder)
{
    size_t top = strlen(work->makefile->shown) - strlen(files_base(work->makefile->shown));
    g_autoptr(GString) texts = source_read(work->makefile);
    EACH (submitted_file, file, work->files) {
        g_autoptr(GString) text =
            text_matches("\\.([ch]|mk)$", file->name) ? source_read(file) : NULL;
        g_string_append(texts, text ? text->str : "");
    }
    EACH (submitted_file, file, work->files) {
        bool is_within = strncmp(file->shown, work->makefile->shown, top) == 0;
        g_autofree char *name = name_for_make(work, file, texts->str);
        g_autofree char *within = g_path_get_dirname(is_within ? file->shown + top : ".");
        g_autofree char *parent = g_canonicalize_filename(within, folder);
        g_autofree char *path = files_join(parent, name);
        g_autofree char *target = files_join(folder, work->task->target);
        g_autoptr(GString) bytes = source_read(file);
        bool is_from_starter = g_ptr_array_find(work->built_from, file, NULL);
        bool is_built = strcmp(path, target) == 0 ||
                        text_matches("\\.(o|a|so|d|gch|exe|dylib)$", file->name) ||
                        g_str_has_prefix(bytes->str, "\177ELF");
        bool is_rival_makefile = file != work->makefile &&
                                 text_matches("^(gnu)?makefile$", file->name) &&
                                 strcmp(parent, folder) == 0;
        if ((!is_within && !is_from_starter) || file->refusal ||
            !g_str_has_prefix(parent, folder) || is_built || is_rival_makefile)
            continue;
        if (!files_exist(path) && g_mkdir_with_parents(parent, 0755) == 0)
            files_try_write_program(path, bytes);
    }
}

/* The course's files take the place of the student's copies. */
static void add_courses_files(const assignment *task, const char *folder)
{
    g_autofree char *headers = provided_folder(task);
    g_autofree char *log = files_join(folder, LOG_FOLDER);
    files_make_folder(log);
    files_copy_folder(headers, folder);
    for (char **path = task->provided; *path; path++) {
        g_autofree char *copy = files_join(folder, files_base(*path));
        must(files_try_copy(*path, copy), "copy", *path);
    }
}

/* `standard` is for a Makefile that names none, or is "" for the kit's. */
static sandbox_outcome *run_make(const submission *work, const char *standard)
{
    g_autofree char *installed = g_find_program_in_path("make");
    if (!installed)
        fatal("%s is built with make, which is not installed", work->task->id);
    g_autofree char *stand_ins = put_stand_ins();
    g_autofree char *folder = sandbox_new_folder();
    add_courses_files(work->task, folder);
    copy_for_make(work, folder);
    g_autoptr(GPtrArray) command = toolchain_command();
    g_autofree char *headers = provided_folder(work->task);
    g_autoptr(GPtrArray) settings = strings_new();
    strings_add(settings, "PATH=%s:%s", stand_ins, toolchain_path());
    strings_add(settings, "COMPILER_PATH=%s", stand_ins);
    strings_add(settings, "RPSKIT_GCC=%s", (char *)command->pdata[0]);
    strings_add(settings, "RPSKIT_LENIENCE=%s", toolchain_lenience());
    strings_add(settings, "RPSKIT_STANDARD=%s", standard);
    strings_add(settings, "CPATH=%s:%s", headers, toolchain_include_folder());
    const char *argv[] = {
        "/bin/sh",          "-c", "RPSKIT_TOP=$PWD TMPDIR=$PWD-tmp exec \"$0\" \"$1\"", installed,
        work->task->target, NULL};
    sandbox_spec spec = toolchain_spec(argv, folder);
    spec.role = SANDBOX_MAKE;
    spec.has_home = true;
    spec.supplied[SUPPLIED_BY_STUDENT] = folder;
    spec.processes = MOST_PROCESSES;
    spec.cpu_seconds = CPU_SECONDS;
    spec.environment[0] = settings->pdata[0];
    for (guint i = 1; i < settings->len; i++)
        sandbox_set(&spec, settings->pdata[i]);
    environment_add(&spec);
    environment_add_for_commands(&spec);
    sandbox_outcome *outcome = sandbox_run(&spec);
    files_remove(folder);
    return outcome;
}

/* Empty unless it is an ordinary file within the folder, whatever links make has left. */
static GString *read_within(const char *folder, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    g_autofree char *real = realpath(path, NULL);
    bool is_within = real && g_str_has_prefix(real, folder) && real[strlen(folder)] == '/';
    GString *bytes = is_within ? files_try_read(real, MOST_BYTES) : NULL;
    return bytes ? bytes : g_string_new(NULL);
}

static void add_marks(GPtrArray *units, const GString *built)
{
    const char *end = built->str + built->len;
    for (const char *at = built->str; (at = memmem(at, (size_t)(end - at), MARK, strlen(MARK)));) {
        at += strlen(MARK);
        g_autofree char *log = g_strdup_printf(LOG_FOLDER "/unit-%ld", strtol(at, NULL, 10));
        if (!strings_contain(units, log) && units->len <= 2 * MOST_UNITS)
            strings_add(units, "%s", log);
    }
}

/* A library that make has built is part of the program. Any other is the system's. */
static void read_links(submission *work, GPtrArray *after_make, GPtrArray *units)
{
    g_autoptr(GString) links = read_within(work->made->home, LOG_FOLDER "/links");
    g_auto(GStrv) words = text_lines(links->str);
    for (char **word = words; *word && work->libraries->len < MOST_UNITS; word++) {
        g_auto(GStrv) name = text_match("^-l(?!(?:c|gcc\\w*|gcov|\\w+san)$)([\\w.+-]+)$|^(?!/"
                                        "(?:usr|lib)).*\\blib([\\w+-]+)\\.so[\\d.]*$",
                                        *word);
        g_autofree char *stem = name ? pattern_quote(*name[1] ? name[1] : name[2]) : NULL;
        g_autofree char *own = stem ? g_strdup_printf("^lib%s\\.(a|so[\\d.]*)$", stem) : NULL;
        bool is_own = false;
        EACH (submitted_file, file, after_make) {
            bool is_it = own && text_matches(own, files_base(file->shown));
            g_autoptr(GString) shared = is_it && !g_str_has_suffix(file->name, ".a")
                                            ? read_within(work->made->home, file->shown)
                                            : g_string_new(NULL);
            add_marks(units, shared);
            is_own |= is_it;
        }
        if (name && *name[1] && !is_own && !strings_contain(work->libraries, *word))
            strings_add(work->libraries, "%s", *word);
    }
}

/* One run of the compiler. */
typedef struct {
    const submitted_file *source;
    GPtrArray *definitions;
    GPtrArray *forced; /* the paths that -include names */
} unit;

static void free_unit(void *item)
{
    g_ptr_array_unref(((unit *)item)->definitions);
    g_ptr_array_unref(((unit *)item)->forced);
    g_free(item);
}

/* `words` are the folder that the compiler ran in, and then its arguments. */
static unit *read_unit(GPtrArray *after_make, char **words)
{
    unit found = {.definitions = strings_new(), .forced = strings_new()};
    for (char **word = words + !!*words; *word; word++) {
        bool takes_value = word[1] && text_matches("^-([DUIo]|M[DFQT]|MMD|dump.*|i[a-z]+)$", *word);
        if (text_matches("^-[DU]", *word))
            strings_add(found.definitions, "%s%s", *word, takes_value ? word[1] : "");
        else if (text_matches(
                     "^-(std=[\\w:]+|ansi|fcommon|funsigned-char|fgnu89-inline|fms-extensions)$",
                     *word))
            command_add(found.definitions, *word, NULL);
        else if (takes_value && strcmp(*word, "-include") == 0)
            strings_add(found.forced, "%s", word[1]);
        g_autofree char *path = g_canonicalize_filename(*word, **words == '/' ? *words : "/");
        EACH (submitted_file, file, after_make)
            if (g_str_has_suffix(*word, ".c") && g_strcmp0(file->path, path) == 0)
                found.source = file;
        word += takes_value;
    }
    return g_memdup2(&found, sizeof found);
}

static int by_source(const void *left, const void *right)
{
    return strcmp((*(unit *const *)left)->source->shown, (*(unit *const *)right)->source->shown);
}

static GPtrArray *find_units(submission *work, GPtrArray *after_make)
{
    g_autoptr(GString) target = read_within(work->made->home, work->task->target);
    g_autoptr(GPtrArray) logs = strings_new();
    add_marks(logs, target);
    read_links(work, after_make, logs);
    GPtrArray *units = g_ptr_array_new_with_free_func(free_unit);
    EACH (char, log, logs) {
        g_autoptr(GString) text = read_within(work->made->home, log);
        g_auto(GStrv) words = g_strsplit(text->str, "\n", -1);
        unit *found = read_unit(after_make, words);
        bool is_new = found->source &&
                      !student_named_is_provided(work->task, found->source->shown) &&
                      !strings_contain(work->task->test_files, files_base(found->source->shown));
        EACH (unit, earlier, units)
            is_new = is_new && earlier->source != found->source;
        if (is_new)
            g_ptr_array_add(units, found);
        else
            free_unit(found);
    }
    g_ptr_array_sort(units, by_source);
    return units;
}

static void add_forced_includes(submission *work, GPtrArray *after_make, const unit *compiled)
{
    EACH (char, path, compiled->forced) {
        g_autofree char *line = g_strdup_printf("#include \"%s\"\n", path);
        submission_gather(work, after_make, compiled->source, "", line);
        if (text_matches("^(\\.\\.?/)*\\w[\\w./+-]*$", path))
            command_add(compiled->definitions, "-include", path, NULL);
    }
}

static void take_units(submission *work, GPtrArray *after_make, GPtrArray *units)
{
    const unit *first = NULL;
    EACH (unit, each, units)
        if (!first &&
            (work->task->has_free_names ? student_named_has_main(each->source)
                                        : submitted_matches(each->source, work->task->file)))
            first = each;
    first = first ? first : units->pdata[0];
    g_string_free(g_steal_pointer(&work->source), TRUE);
    g_hash_table_remove_all(work->includes);
    g_hash_table_remove_all(work->detours);
    g_ptr_array_set_size(work->included, 0);
    g_hash_table_remove_all(work->placed);
    g_ptr_array_set_size(work->other_files, 0);
    g_clear_pointer(&work->name, g_free);
    work->name = submission_safe_name(work, files_base(first->source->shown));
    submission_take_main(work, after_make, first->source);
    EACH (unit, each, units) {
        char *name =
            g_strdup(each == first ? SOURCE_NAME
                                   : submission_take_other(work, after_make, each->source, NULL));
        add_forced_includes(work, after_make, each);
        g_hash_table_insert(work->definitions, name, g_ptr_array_ref(each->definitions));
    }
    /* A test file or a driver may include a header that none of the compiled sources does. */
    EACH (submitted_file, file, after_make)
        if (text_matches("^\\w[\\w.-]*\\.h$", files_base(file->shown)) && file->path &&
            !submission_name_of(work, file) &&
            !provided_has_header(work->task, files_base(file->shown)))
            submission_take_other(work, after_make, file, NULL);
    /* gcc has compiled these files, so a problem found in reading them does not count. */
    g_clear_pointer(&work->problem, finding_free);
}

static bool has_worked(const sandbox_outcome *made)
{
    return made->end == SANDBOX_EXITED && made->code == 0 && !made->trouble;
}

/* Plain make would use gcc's own standard, so a Makefile may rely on that. */
static sandbox_outcome *run_in_either_standard(const submission *work)
{
    g_autoptr(sandbox_outcome) usual = run_make(work, "");
    if (has_worked(usual) || usual->end != SANDBOX_EXITED || !toolchain_newer_standard())
        return g_steal_pointer(&usual);
    g_autoptr(sandbox_outcome) newer = run_make(work, toolchain_newer_standard());
    return has_worked(newer) ? g_steal_pointer(&newer) : g_steal_pointer(&usual);
}

void makefile_run(submission *work)
{
    sandbox_outcome_free(work->made);
    work->made = run_in_either_standard(work);
    if (!has_worked(work->made))
        return;
    g_autoptr(GPtrArray) after_make = g_ptr_array_new();
    guint first = work->built_from->len;
    submitted_add_folder(work->built_from, work->made->home, "");
    for (guint i = first; i < work->built_from->len; i++)
        g_ptr_array_add(after_make, work->built_from->pdata[i]);
    g_autoptr(GPtrArray) units = find_units(work, after_make);
    if (units->len == 0 || units->len > MOST_UNITS)
        return;
    take_units(work, after_make, units);
    work->is_made = true;
    g_clear_pointer(&work->made, sandbox_outcome_free);
}
