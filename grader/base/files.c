#include "base/files.h"

#include "base/fatal.h"
#include "base/text.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define IN_ONE_STEP (G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING)

char *files_join(const char *folder, const char *name)
{
    return g_build_filename(folder, name, NULL);
}

const char *files_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *files_relative(const char *folder, const char *path)
{
    g_autofree char *shared = g_strconcat(folder, folder[1] ? "/" : "", NULL);
    GString *way = g_string_new(NULL);
    while (!g_str_has_prefix(path, shared)) {
        shared[strlen(shared) - 1] = '\0';
        strrchr(shared, '/')[1] = '\0';
        g_string_append(way, "../");
    }
    return g_string_free(g_string_append(way, path + strlen(shared)), FALSE);
}

bool files_is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool files_exist(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

GString *files_try_read(const char *path, size_t most)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[16384];
    size_t got;
    while ((got = fread(block, 1, MIN(sizeof block, most - bytes->len), file)) > 0)
        g_string_append_len(bytes, block, (gssize)got);
    bool failed = ferror(file);
    fclose(file);
    return failed ? NULL : g_steal_pointer(&bytes);
}

GString *files_read(const char *path)
{
    GString *bytes = files_try_read(path, SIZE_MAX);
    must(bytes != NULL, "read", path);
    return bytes;
}

GString *files_read_text(const char *path)
{
    GString *bytes = files_read(path);
    if (!g_utf8_validate_len(bytes->str, bytes->len, NULL))
        fatal("%s: save this file as UTF-8", path);
    return bytes;
}

void files_write(const char *path, const char *bytes, size_t size)
{
    g_autoptr(GString) old = files_try_read(path, size + 1);
    if (old && old->len == size && memcmp(old->str, bytes, size) == 0)
        return;
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, bytes, (gssize)size, IN_ONE_STEP, 0666, &error))
        fatal("%s", error->message);
}

void files_write_text(const char *path, const char *text)
{
    files_write(path, text, strlen(text));
}

bool files_try_copy(const char *from, const char *to)
{
    g_autoptr(GString) bytes = files_try_read(from, SIZE_MAX);
    return bytes && files_try_write_program(to, bytes);
}

bool files_try_write_program(const char *to, const GString *bytes)
{
    return g_file_set_contents_full(to, bytes->str, (gssize)bytes->len, IN_ONE_STEP, 0755, NULL) &&
           g_chmod(to, 0755) == 0;
}

void files_make_folder(const char *path)
{
    must(g_mkdir_with_parents(path, 0700) == 0, "make the folder", path);
}

/* Each folder within is first moved up to `top`, so that no depth makes a path too long. */
static void empty_into(const char *folder, const char *top, GPtrArray *pending)
{
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        if (remove(path) == 0 || (errno != ENOTEMPTY && errno != EEXIST))
            continue;
        g_autofree char *moved = g_strdup_printf("%s/.removing-XXXXXX", top);
        bool has_moved = g_chmod(path, 0700) == 0 && folder != top && g_mkdtemp(moved) &&
                         rename(path, moved) == 0;
        strings_add(pending, "%s", has_moved ? moved : path);
    }
}

void files_remove(const char *path)
{
    if (remove(path) == 0 || (errno != ENOTEMPTY && errno != EEXIST))
        return;
    g_autoptr(GPtrArray) pending = strings_new();
    empty_into(path, path, pending);
    for (guint i = 0; i < pending->len; i++)
        empty_into(pending->pdata[i], path, pending);
    for (guint i = pending->len; i-- > 0;)
        remove(pending->pdata[i]);
    remove(path);
}

GPtrArray *files_list(const char *folder)
{
    GPtrArray *names = strings_new();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    strings_sort(names);
    return names;
}

void files_digest(GChecksum *checksum, const char *path)
{
    g_autoptr(GString) bytes = files_try_read(path, SIZE_MAX);
    if (bytes)
        g_checksum_update(checksum, (const guchar *)bytes->str, (gssize)bytes->len + 1);
    g_autoptr(GPtrArray) names = files_list(path);
    EACH (char, name, names) {
        g_autofree char *child = files_join(path, name);
        g_checksum_update(checksum, (const guchar *)name, (gssize)strlen(name) + 1);
        files_digest(checksum, child);
    }
}

void files_copy_folder(const char *from, const char *to)
{
    if (!files_is_folder(to))
        must(g_mkdir_with_parents(to, 0755) == 0 && g_chmod(to, 0755) == 0, "make", to);
    g_autoptr(GPtrArray) names = files_list(from);
    EACH (char, name, names) {
        g_autofree char *path = files_join(from, name);
        g_autofree char *copy = files_join(to, name);
        if (files_is_folder(path))
            files_copy_folder(path, copy);
        else
            must(files_try_copy(path, copy) && g_chmod(copy, 0644) == 0, "copy", path);
    }
}

static bool is_named_by(const char *word, const char *path)
{
    bool ends_a_sentence = g_str_has_prefix(word, path) && strcmp(word + strlen(path), ".") == 0;
    /* C's `*text` and a lone star are no patterns for files. */
    bool is_pattern = *word != '*' || strchr(word, '.');
    return ends_a_sentence || (is_pattern && g_pattern_match_simple(word, path));
}

bool files_named_in(const char *text, const char *path)
{
    if (!text || (!strstr(text, files_base(path)) && !strchr(text, '*')))
        return false;
    g_autoptr(GRegex) comment =
        g_regex_new("(?m)(^|\\s)#(?!\\s*(include|define)).*", G_REGEX_RAW, 0, NULL);
    g_autofree char *code = g_regex_replace_literal(comment, text, -1, 0, "", 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(code, " \t\r\n;|&<>()'\"`=,", -1);
    bool names = false;
    for (char **word = words; *word && !names; word++)
        names = is_named_by(*word + (g_str_has_prefix(*word, "./") ? 2 : 0), path);
    return names;
}

char *files_cache_path(const char *name)
{
    g_autofree char *folder = files_join(g_get_user_cache_dir(), "rpskit");
    g_mkdir_with_parents(folder, 0700);
    return files_join(folder, name);
}

char *files_stamp(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return g_strdup_printf("%ld@%ld.%ld", status.st_size, status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
}

static char *root;

static void remove_root(void)
{
    files_remove(root);
}

static bool forbids_programs(const char *folder)
{
    struct statvfs system;
    return statvfs(folder, &system) == 0 && (system.f_flag & ST_NOEXEC);
}

/* Hardened machines mount /tmp so that nothing in it can be run. */
static char *choose_parent(void)
{
    if (!forbids_programs(g_get_tmp_dir()))
        return g_canonicalize_filename(g_get_tmp_dir(), NULL);
    const char *others[] = {"/var/tmp", g_get_user_cache_dir(), g_get_home_dir()};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (access(others[i], W_OK | X_OK) == 0 && !forbids_programs(others[i]))
            return g_canonicalize_filename(others[i], NULL);
    fatal(
        "%s is mounted noexec, so no program can be run there: set TMPDIR to a folder that is not",
        g_get_tmp_dir());
}

const char *files_temp_root(void)
{
    if (root)
        return root;
    g_autofree char *parent = choose_parent();
    g_autofree char *made = g_build_filename(parent, "rpskit-XXXXXX", NULL);
    must(g_mkdtemp(made) != NULL, "make a folder in", parent);
    /* Links are resolved, so that the path is the one that a program's getcwd gives. */
    root = realpath(made, NULL);
    must(root != NULL, "find", made);
    atexit(remove_root);
    fatal_removes(root);
    return root;
}
