#include "rps/league/entrant_labels.h"

#include <string.h>

/* A key that is equal for names that a reader would take for one another. */
static char *likeness(const char *name)
{
    g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    g_autofree char *folded = g_utf8_casefold(plain ? plain : "", -1);
    GString *out = g_string_new(NULL);
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_isspace(letter) && g_unichar_type(letter) != G_UNICODE_FORMAT)
            g_string_append_unichar(out, letter);
    }
    g_string_replace(out, "’", "'", 0);
    return g_string_free(out, FALSE);
}

static const char *name_of(const standing *row)
{
    g_autofree char *visible = likeness(row->player->name);
    return *visible ? row->player->name : "No name";
}

/* Passes over a number that is in use, even as part of someone's chosen name. */
static char *numbered(const char *name, GHashTable *taken)
{
    g_autofree char *stem = likeness(name);
    guint number = 1;
    while (!g_hash_table_add(taken, g_strdup_printf("%s(%u)", stem, number)))
        number++;
    return g_strdup_printf("%s (%u)", name, number);
}

GPtrArray *labels_of(const standings *table)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (standing, row, table->rows)
        if (!g_hash_table_add(taken, likeness(name_of(row))))
            g_hash_table_add(shared, likeness(name_of(row)));
    GPtrArray *labels = strings_new();
    EACH (standing, row, table->rows) {
        const char *name = name_of(row);
        g_autofree char *key = likeness(name);
        bool needs_number =
            strcmp(row->player->kind, "student") == 0 && g_hash_table_contains(shared, key);
        g_ptr_array_add(labels, needs_number ? numbered(name, taken) : g_strdup(name));
    }
    return labels;
}
