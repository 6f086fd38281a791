#include "book/people/identity_of_delivery.h"

#include "intake/person_names.h"

#include <string.h>

static bool are_for_different_work(const delivery *one, const delivery *other)
{
    if (one->meant_for->len > 0 && other->meant_for->len > 0)
        return !strings_contain(one->meant_for, other->meant_for->pdata[0]);
    int pairs = 0;
    EACH (submitted_file, file, one->files)
        EACH (submitted_file, theirs, other->files) {
            if (strcmp(file->name, theirs->name) == 0)
                return false;
            pairs += g_str_has_suffix(file->name, ".c") && g_str_has_suffix(theirs->name, ".c");
        }
    return pairs > 0;
}

/* Moodle's number may come again in another assignment, and then be a namesake's. */
static char *numbered_key(GHashTable *first_uses, const char *id, const delivery *handed)
{
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s_%" G_GINT64_FORMAT, id, handed->participant);
    const delivery *first = NULL;
    while ((first = g_hash_table_lookup(first_uses, key->str)) && handed->via == SERVICE_MOODLE &&
           are_for_different_work(first, handed))
        g_string_append_c(key, '+');
    if (!first)
        g_hash_table_insert(first_uses, g_strdup(key->str), (void *)handed);
    return g_string_free(key, FALSE);
}

/* A worksheet's row that has no id but its number takes the key that the number had at the time. */
static void renumber(GHashTable *first_uses, enrolment *row, int run)
{
    g_autofree char *plain = g_strdup_printf("%s_%" G_GINT64_FORMAT, row->name, row->participant);
    if (!row->participant || row->ids->len > 1 || !g_str_has_prefix(row->id, plain))
        return;
    g_autoptr(GString) key = g_string_new(plain);
    for (const delivery *first = NULL;
         (first = g_hash_table_lookup(first_uses, key->str)) && first->stamp.run <= run;
         g_string_append_c(key, '+'))
        text_set(&row->id, key->str);
    g_free(row->ids->pdata[0]);
    row->ids->pdata[0] = g_utf8_casefold(row->id, -1);
}

static void rekey_worksheet_rows(const term *state, GHashTable *first_uses)
{
    int newest = 0;
    EACH (enrolment, row, book_log(state->book, LOG_ENROLMENTS)) {
        renumber(first_uses, row, row->stamp.run);
        newest = row->stamp.run;
    }
    for (guint i = 0; state->roster && i < state->roster->enrolments->len; i++)
        renumber(first_uses, state->roster->enrolments->pdata[i], newest);
}

void identity_assign(term *state)
{
    /* Canvas's own ids are never shared, so its export vouches for a change of name. */
    g_autoptr(GHashTable) vouched = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (enrolment, enrolled, book_log(state->book, LOG_ENROLMENTS))
        if (enrolled->from_canvas)
            g_hash_table_add(vouched, enrolled->id);
    g_autoptr(GHashTable) first_names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) first_uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_set_size(state->delivery_keys, 0);
    EACH (delivery, handed, book_log(state->book, LOG_DELIVERIES)) {
        g_autofree char *id = text_composed(handed->student);
        bool is_named = handed->via == SERVICE_CANVAS && handed->name;
        const char *first = is_named ? g_hash_table_lookup(first_names, id) : NULL;
        if (is_named && !first)
            g_hash_table_insert(first_names, handed->student, handed->name);
        if (handed->is_namesakes)
            strings_add(state->delivery_keys, "%s_%d", id, handed->stamp.id);
        else if (handed->participant && !handed->group)
            g_ptr_array_add(state->delivery_keys, numbered_key(first_uses, id, handed));
        else if (first && !names_agree(first, handed->name) && !g_hash_table_contains(vouched, id))
            strings_add(state->delivery_keys, "%s_%s", id, handed->name);
        else
            strings_add(state->delivery_keys, "%s", id);
    }
    rekey_worksheet_rows(state, first_uses);
}

const char *identity_key_of(const term *state, const delivery *handed)
{
    return state->delivery_keys->pdata[handed->stamp.id - 1];
}

static char *describe_sources(const delivery *handed)
{
    g_autoptr(GPtrArray) names = strings_new();
    EACH (submitted_file, file, handed->files)
        if (g_str_has_suffix(file->name, ".c"))
            strings_add(names, "%s", file->name);
    if (handed->inherited && handed->inherited->file)
        g_ptr_array_add(names, submitted_plain_name(handed->inherited->file));
    strings_sort(names);
    return strings_join(names, "/");
}

static bool share_a_source(const delivery *one, const delivery *other)
{
    EACH (submitted_file, theirs, other->files) {
        if (!theirs->hash || !g_str_has_suffix(theirs->name, ".c"))
            continue;
        if (one->inherited && g_strcmp0(one->inherited->sha256, theirs->hash) == 0)
            return true;
        EACH (submitted_file, file, one->files)
            if (g_strcmp0(file->hash, theirs->hash) == 0)
                return true;
    }
    return false;
}

/* One person has one number in an assignment. So two numbers are two people if they are in one
 * download, or come with different answers to the same thing. */
static name_sharing compare_holders(const delivery *one, const delivery *other)
{
    if (!one->inherited && one->stamp.run == other->stamp.run &&
        !strcmp(one->origin, other->origin))
        return NAME_IS_SHARED;
    g_autofree char *first = describe_sources(one);
    g_autofree char *second = describe_sources(other);
    bool told_apart = one->meant_for->len > 0 && other->meant_for->len > 0 &&
                      !strings_contain(one->meant_for, other->meant_for->pdata[0]);
    bool is_one_assignment =
        one->meant_for->len > 0 && other->meant_for->len > 0 && !are_for_different_work(one, other);
    if (!*first || !*second || share_a_source(one, other))
        return NAME_IS_OWN;
    if (strcmp(first, second) == 0 && !told_apart)
        return NAME_IS_SHARED;
    return !is_one_assignment ? NAME_IS_OWN : other->is_on_trust ? NAME_WAS_JOINED : NAME_IS_SHARED;
}

GHashTable *identity_shared_names(const term *state,
                                  bool (*joined)(void *, const char *, const char *), void *context)
{
    GHashTable *shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    EACH (delivery, handed, book_log(state->book, LOG_DELIVERIES)) {
        g_autofree char *name = text_composed(handed->student);
        name_sharing sharing = GPOINTER_TO_INT(g_hash_table_lookup(shared, name));
        if (!handed->participant || handed->group || sharing == NAME_IS_SHARED)
            continue;
        if (!g_hash_table_contains(by_name, name))
            g_hash_table_insert(by_name, g_strdup(name), g_ptr_array_new());
        GPtrArray *earlier = g_hash_table_lookup(by_name, name);
        EACH (delivery, other, earlier) {
            bool is_one =
                joined(context, identity_key_of(state, other), identity_key_of(state, handed));
            name_sharing sign = is_one ? NAME_IS_OWN : compare_holders(other, handed);
            sharing = MAX(sharing, sign);
        }
        g_hash_table_insert(shared, g_strdup(name), GINT_TO_POINTER(sharing));
        g_ptr_array_add(earlier, handed);
    }
    return shared;
}
