#include "base/text.h"

#include <string.h>

GPtrArray *strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void strings_add(GPtrArray *strings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(strings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void strings_extend(GPtrArray *strings, GPtrArray *more)
{
    EACH (char, text, more)
        g_ptr_array_add(strings, g_strdup(text));
}

bool strings_contain(GPtrArray *strings, const char *wanted)
{
    return g_ptr_array_find_with_equal_func(strings, wanted, g_str_equal, NULL);
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void strings_sort(GPtrArray *strings)
{
    g_ptr_array_sort(strings, compare_strings);
}

char *strings_join(GPtrArray *strings, const char *separator)
{
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < strings->len; i++)
        g_string_append_printf(joined, "%s%s", i ? separator : "", (char *)strings->pdata[i]);
    return g_string_free(joined, FALSE);
}

void text_set(char **place, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*place);
    *place = copy;
}

int words_find(const char *const *words, const char *word)
{
    for (int i = 0; word && words[i]; i++)
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return i;
    return -1;
}

char *text_composed(const char *text)
{
    g_autofree char *safe = text_safe(text);
    return g_utf8_normalize(safe, -1, G_NORMALIZE_NFC);
}

char *text_brief(const char *text, size_t most)
{
    g_autofree char *safe = text_safe(text);
    if ((size_t)g_utf8_strlen(safe, -1) <= most)
        return g_steal_pointer(&safe);
    *g_utf8_offset_to_pointer(safe, (glong)most - 1) = '\0';
    return g_strconcat(safe, "…", NULL);
}

char *text_squeeze(const char *text)
{
    GString *out = g_string_new(NULL);
    for (; *text; text++)
        if (!g_ascii_isspace(*text))
            g_string_append_c(out, *text);
    return g_string_free(out, FALSE);
}

char *text_plain(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    GString *plain = g_string_new(NULL);
    for (text += g_str_has_prefix(text, mark) ? strlen(mark) : 0; *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            g_string_append_c(plain, *text == '\r' ? '\n' : *text);
    return g_string_free(plain, FALSE);
}

char **text_lines(const char *text)
{
    g_autofree char *plain = text_plain(text);
    return g_strsplit_set(plain, "\n", -1);
}

const char *plural(double count)
{
    return count == 1 ? "" : "s";
}

bool text_is_plain(const GString *bytes)
{
    return g_utf8_validate_len(bytes->str, bytes->len, NULL);
}

char *text_line(const char *text, int number)
{
    g_auto(GStrv) lines = text_lines(text);
    return g_strdup(number >= 1 && (guint)number <= g_strv_length(lines) ? lines[number - 1] : "");
}
