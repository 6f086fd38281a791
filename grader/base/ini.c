#include "base/ini.h"

#include "base/files.h"

#include <errno.h>
#include <string.h>

enum { MOST_BYTES = 1 << 20 };

/* GKeyFile would merge a repeated heading or key in silence, and knows nothing of letter case. */
static char *normalise(ini *file, const char *text)
{
    g_auto(GStrv) lines = text_lines(text);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *heading = "";
    for (char **line = lines; *line; line++) {
        bool is_heading = *g_strstrip(*line) == '[';
        if (**line == '#' || **line == '\0')
            continue;
        for (char *letter = *line; *letter && !strchr(" =", *letter); letter++)
            *letter = g_ascii_tolower(*letter);
        heading = is_heading ? *line : heading;
        char *name = g_strchomp(
            g_strdup_printf("%s %.*s", heading, is_heading ? 0 : (int)strcspn(*line, "="), *line));
        if (!g_hash_table_add(seen, name) && !file->problem)
            file->problem = g_strdup_printf("%s: %s: this is there twice", file->path, name);
    }
    return g_strjoinv("\n", lines);
}

static void parse(ini *file, const GString *text)
{
    const char *trouble = !text                    ? g_strerror(errno)
                          : text->len > MOST_BYTES ? "it is larger than the limit of 1 MB"
                          : !g_utf8_validate_len(text->str, text->len, NULL)
                              ? "save this file as UTF-8"
                              : NULL;
    g_autofree char *plain = trouble || !text ? NULL : normalise(file, text->str);
    g_autoptr(GError) error = NULL;
    if (plain && !g_key_file_load_from_data(file->keys, plain, strlen(plain), 0, &error))
        trouble = error->message;
    if (trouble && !file->problem)
        file->problem = g_strdup_printf("%s: %s", file->path, trouble);
}

ini *ini_open(const char *path, const GString *text)
{
    ini *file = g_new(ini, 1);
    *file = (ini){.path = g_strdup(path), .keys = g_key_file_new()};
    g_autoptr(GString) read = text ? NULL : files_try_read(path, MOST_BYTES + 1);
    parse(file, text ? text : read);
    file->sections = g_key_file_get_groups(file->keys, NULL);
    return file;
}

void ini_free(ini *file)
{
    g_key_file_unref(file->keys);
    g_strfreev(file->sections);
    g_free(file->path);
    g_free(file->problem);
    g_free(file);
}

void ini_reject(ini *file, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!file->problem)
        file->problem = g_strdup_printf("%s: [%s] %s: %s", file->path, file->section, key, problem);
}

bool ini_has(const ini *file, const char *key)
{
    return g_key_file_has_key(file->keys, file->section, key, NULL);
}

char *ini_take(ini *file, const char *key, bool required)
{
    g_autofree char *value = g_key_file_get_value(file->keys, file->section, key, NULL);
    g_key_file_remove_key(file->keys, file->section, key, NULL);
    if (value && *g_strstrip(value))
        return g_steal_pointer(&value);
    if (required)
        ini_reject(file, key, "this key is missing");
    return required ? g_strdup("") : NULL;
}

char **ini_take_list(ini *file, const char *key, bool required)
{
    g_autofree char *value = ini_take(file, key, required);
    g_auto(GStrv) parts = g_strsplit_set(value ? value : "", ",;", -1);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();
    for (char **part = parts; *part; part++)
        if (*g_strstrip(*part))
            g_strv_builder_add(list, *part);
    return g_strv_builder_end(list);
}

int ini_take_word(ini *file, const char *key, const char *const *words, bool required)
{
    g_autofree char *value = ini_take(file, key, required);
    int found = words_find(words, value);
    g_autofree char *all = g_strjoinv(", ", (char **)words);
    if (value && found < 0)
        ini_reject(file, key, "use one of %s", all);
    return MAX(found, 0);
}

double ini_take_number(ini *file, const char *key, double least, double most)
{
    g_autofree char *value = ini_take(file, key, false);
    char *end = NULL;
    double number = value ? g_ascii_strtod(value, &end) : 0;
    if (value && (*end || !(number >= least && number <= most)))
        ini_reject(file, key, "give just a number, from %g to %g", least, most);
    return number;
}

guint ini_take_count(ini *file, const char *key, guint least, guint most)
{
    g_autofree char *value = ini_take(file, key, false);
    guint64 count = 0;
    if (value && !g_ascii_string_to_unsigned(value, 10, least, most, &count, NULL))
        ini_reject(file, key, "give a whole number, from %u to %u", least, most);
    return (guint)count;
}

bool ini_take_flag(ini *file, const char *key, bool otherwise)
{
    const char *words[] = {otherwise ? "yes" : "no", otherwise ? "no" : "yes", NULL};
    return ini_take_word(file, key, words, false) != otherwise;
}

void ini_end_section(ini *file)
{
    g_auto(GStrv) unread = g_key_file_get_keys(file->keys, file->section, NULL, NULL);
    if (unread && *unread)
        ini_reject(file, *unread, "this key does not belong here");
}
