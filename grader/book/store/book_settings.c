#include "book/store/book_settings.h"

#include "book/store/log_record_types.h"

#include <string.h>

const char *book_recall(const class_book *book, const char *name)
{
    const char *value = NULL;
    EACH (setting_entry, each, book_log(book, LOG_SETTINGS))
        value = strcmp(each->name, name) == 0 ? each->value : value;
    return value;
}

void book_remember(class_book *book, const char *name, const char *value)
{
    if (g_strcmp0(book_recall(book, name), value) == 0)
        return;
    setting_entry *added = record_new(&setting_shape);
    added->name = g_strdup(name);
    added->value = g_strdup(value);
    book_append(book, LOG_SETTINGS, added);
}

GPtrArray *book_recall_all(const class_book *book, const char *start)
{
    GPtrArray *values = g_ptr_array_new();
    EACH (setting_entry, each, book_log(book, LOG_SETTINGS))
        if (each->value && g_str_has_prefix(each->name, start))
            g_ptr_array_add(values, each->value);
    return values;
}

bool book_has_held(const class_book *book, const char *name, const char *value)
{
    EACH (setting_entry, each, book_log(book, LOG_SETTINGS))
        if (strcmp(each->name, name) == 0 && g_strcmp0(each->value, value) == 0)
            return true;
    return false;
}

json_t *book_recall_table(const class_book *book, const char *name)
{
    const char *text = book_recall(book, name);
    return json_loads(text ? text : "{}", 0, NULL);
}

void book_remember_table(class_book *book, const char *name, const json_t *table)
{
    g_autofree char *text = json_dumps(table, JSON_COMPACT | JSON_SORT_KEYS);
    book_remember(book, name, text);
}

int book_recall_number(const class_book *book, const char *name)
{
    const char *value = book_recall(book, name);
    return value ? (int)g_ascii_strtoll(value, NULL, 10) : 0;
}

void book_remember_number(class_book *book, const char *name, int value)
{
    g_autofree char *text = g_strdup_printf("%d", value);
    book_remember(book, name, text);
}
