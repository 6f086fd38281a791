#include "class/roster.h"

#include "model/fatal.h"

#include <string.h>

#define ID_HEADINGS                                                                                \
    "((sis|student|user|canvas|net)[ _-]?)*(id|login([ _-]?id)?|user[ _-]?name)([ _-]?number)?|"   \
    "student[ _-]?(number|no\\.?)"
#define NAME_HEADINGS "student|((student|full)[ _-]?)?name"
#define FIRST_HEADINGS "(first|given)[ _-]?name"
#define LAST_HEADINGS "(last|family|sur)[ _-]?name"

static void free_enrolment(void *item)
{
    enrolment *person = item;
    g_free(person->id);
    g_free(person->name);
    g_ptr_array_unref(person->ids);
    g_ptr_array_unref(person->students);
    g_free(person);
}

static enrolment *read_row(const sheet *table, const sheet_row *row, GArray *id_columns,
                           const int *name_columns)
{
    enrolment *person = g_new(enrolment, 1);
    *person = (enrolment){.row = row, .ids = strings_new(), .students = g_ptr_array_new()};
    for (guint i = 0; i < id_columns->len; i++) {
        g_autofree char *id = g_strdup(sheet_cell(row, g_array_index(id_columns, int, i)));
        /* A spreadsheet may take an id for a number, and save it as 101.0. */
        if (text_matches("^\\d+[.,]0+$", id))
            id[strcspn(id, ".,")] = '\0';
        if (*id)
            g_ptr_array_add(person->ids, g_utf8_casefold(id, -1));
        if (*id && !person->id)
            person->id = g_strdup(id);
    }
    person->name = name_columns[0] >= 0 ? g_strdup(sheet_cell(row, name_columns[0]))
                                        : g_strjoin(", ", sheet_cell(row, name_columns[1]),
                                                    sheet_cell(row, name_columns[2]), NULL);
    if (!person->id)
        fatal("%s, row %u: \"%s\" has no id", table->path, row->number, person->name);
    return person;
}

roster *roster_read(const char *path)
{
    static const char *const headings[] = {ID_HEADINGS, NAME_HEADINGS "|" LAST_HEADINGS, NULL};
    roster *list = g_new0(roster, 1);
    sheet *table = list->table = sheet_read(path, headings, "the columns id and name");
    list->from_canvas = sheet_column(table, "student") >= 0 && sheet_column(table, "id") >= 0 &&
                        sheet_column(table, "section") >= 0;
    list->enrolments = g_ptr_array_new_with_free_func(free_enrolment);
    const int name_columns[] = {sheet_column(table, NAME_HEADINGS),
                                sheet_column(table, LAST_HEADINGS),
                                sheet_column(table, FIRST_HEADINGS)};
    g_autoptr(GArray) id_columns = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)table->header->cells->len; i++)
        if (text_matches("(?i)^(" ID_HEADINGS ")$", sheet_cell(table->header, i)))
            g_array_insert_val(id_columns, i == sheet_column(table, "id") ? 0 : id_columns->len, i);

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (sheet_row, row, table->rows) {
        const char *name = sheet_cell(row, name_columns[0]);
        if (g_ascii_strcasecmp(name, "Points Possible") == 0) {
            list->points_possible = row;
        } else if (*name || !list->from_canvas) { /* Canvas also has a row of posting policies */
            enrolment *person = read_row(table, row, id_columns, name_columns);
            g_ptr_array_add(list->enrolments, person);
            if (!g_hash_table_add(seen, person->ids->pdata[0]))
                fatal("%s, row %u: the id %s is there twice", path, row->number, person->id);
        }
    }
    if (list->enrolments->len == 0)
        fatal("%s has a header but no students", path);
    return list;
}

void roster_free(roster *list)
{
    g_ptr_array_unref(list->enrolments);
    sheet_free(list->table);
    g_free(list);
}

static GPtrArray *name_words(const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *apart = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_ismark(character) && character != '\'' && character != 0x2019)
            g_string_append_unichar(plain, g_unichar_isalnum(character) ? character : ' ');
    }
    GPtrArray *words = strings_new();
    g_auto(GStrv) each = g_strsplit(plain->str, " ", -1);
    for (char **word = each; *word; word++)
        if (**word)
            g_ptr_array_add(words, g_strdup(*word));
    return words;
}

char *roster_name_key(const char *name)
{
    g_autoptr(GPtrArray) words = name_words(name);
    strings_sort(words);
    return strings_join(words, " ");
}

/* A key that two rows share stands for nobody. */
static void index_under(GHashTable *index, char *key, enrolment *person)
{
    void *known = NULL;
    bool taken = g_hash_table_lookup_extended(index, key, NULL, &known) && known != person;
    g_hash_table_insert(index, key, taken ? NULL : person);
}

/* Also as one word that starts with any of its words, as in "lovelaceada" and "adalovelace". */
static void index_name(GHashTable *index, enrolment *person)
{
    index_under(index, roster_name_key(person->name), person);
    g_autoptr(GPtrArray) words = name_words(person->name);
    for (guint turn = 0; turn < words->len; turn++) {
        index_under(index, strings_join(words, ""), person);
        g_ptr_array_add(words, g_ptr_array_steal_index(words, 0));
    }
}

static enrolment *look_up(const roster *list, GHashTable **indexes, const student *person)
{
    g_autofree char *id = g_utf8_casefold(person->id, -1);
    enrolment *found = g_hash_table_lookup(indexes[0], id);
    found = found ? found : g_hash_table_lookup(indexes[1], id);
    /* A Canvas id that Canvas does not list is someone who has left, not their namesake. */
    if (found || (list->from_canvas && text_matches("^\\d+$", id)))
        return found;
    g_autofree char *key = roster_name_key(person->name ? person->name : person->id);
    return g_hash_table_lookup(indexes[2], key);
}

void roster_match(roster *list, class_list *everyone)
{
    GHashTable *indexes[3]; /* by first id, by any other, and by name */
    for (size_t i = 0; i < G_N_ELEMENTS(indexes); i++)
        indexes[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (enrolment, person, list->enrolments) {
        for (guint i = 0; i < person->ids->len; i++)
            index_under(indexes[i > 0], g_strdup(person->ids->pdata[i]), person);
        index_name(indexes[2], person);
    }
    EACH (student, person, everyone->students) {
        enrolment *found = look_up(list, indexes, person);
        if (found)
            g_ptr_array_add(found->students, person);
        else
            strings_add(everyone->unassigned,
                        "%s: matches no one row of the roster, and so is not "
                        "in the import file",
                        person->id);
    }
    EACH (enrolment, enrolled, list->enrolments) {
        if (enrolled->students->len == 0)
            g_ptr_array_add(enrolled->students, class_student(everyone, enrolled->id));
        EACH (student, person, enrolled->students) {
            person->is_listed = true;
            g_free(person->name);
            person->name = g_strdup(enrolled->name);
            EACH (char, id, enrolled->ids)
                strings_add(person->aliases, "%s", id);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(indexes); i++)
        g_hash_table_unref(indexes[i]);
}

void roster_list_missing(const roster *list, class_list *everyone, GPtrArray *tasks)
{
    EACH (enrolment, enrolled, list->enrolments) {
        bool has_work = false;
        EACH (student, person, enrolled->students)
            EACH (assignment, task, tasks)
                has_work |= student_result(person, task) || person->ungraded->len > 0;
        if (!has_work)
            strings_add(everyone->missing, "%s (%s)", enrolled->name, enrolled->id);
    }
}
