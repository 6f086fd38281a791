#include "book/people/people_by_key.h"

#include "base/fatal.h"
#include "book/people/identity_of_delivery.h"
#include "book/people/matching.h"
#include "book/store/book_settings.h"
#include "book/store/decisions_in_force.h"
#include "intake/person_names.h"

#include <string.h>

#define EVIDENCE_MATCHED "evidence matched"

/* Each key's last record, in the order in which the book met the keys. A key whose last record
 * names nobody is left out. */
static GPtrArray *owners_in_force(const class_book *book)
{
    g_autoptr(GHashTable) last = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (owner_entry, entry, book_log(book, LOG_OWNERS))
        g_hash_table_insert(last, entry->key, entry);
    GPtrArray *in_force = g_ptr_array_new();
    EACH (owner_entry, entry, book_log(book, LOG_OWNERS)) {
        owner_entry *holds = g_hash_table_lookup(last, entry->key);
        if (g_hash_table_remove(last, entry->key) && holds->person)
            g_ptr_array_add(in_force, holds);
    }
    return in_force;
}

/* Logs only grow, so their length tells whether anything has come since the last time. */
static void match_what_is_new(term *state)
{
    guint evidence =
        book_log(state->book, LOG_DELIVERIES)->len + book_log(state->book, LOG_ENROLMENTS)->len;
    EACH (decision, made, book_log(state->book, LOG_DECISIONS))
        evidence += made->kind == DECIDE_SAME_AS;
    if ((int)evidence == book_recall_number(state->book, EVIDENCE_MATCHED) &&
        !state->roster_is_fresh)
        return;
    g_autoptr(GPtrArray) recorded = owners_in_force(state->book);
    matching_record(state, recorded);
    book_remember_number(state->book, EVIDENCE_MATCHED, (int)evidence);
}

/* Takes `word`. */
static void index_key(const term *state, GHashTable *index, char *word, char *key)
{
    char *known = NULL;
    bool taken = g_hash_table_lookup_extended(index, word, NULL, (void **)&known) &&
                 (!known || term_student(state, known) != term_student(state, key));
    g_hash_table_insert(index, word, taken ? NULL : known ? known : key);
}

static void make_students(term *state)
{
    g_autoptr(GPtrArray) owners = owners_in_force(state->book);
    EACH (owner_entry, entry, owners)
        if (strcmp(entry->key, entry->person) == 0) {
            student *person = student_new(state, entry->key);
            person->ever_enrolled = entry->is_on_a_roster;
            g_ptr_array_add(state->students, person);
            g_ptr_array_add(person->keys, g_strdup(entry->key));
            g_hash_table_insert(state->by_key, g_strdup(entry->key), person);
        }
    EACH (owner_entry, entry, owners) {
        student *person = term_student(state, entry->person);
        if (g_hash_table_insert(state->by_key, g_strdup(entry->key), person))
            g_ptr_array_add(person->keys, g_strdup(entry->key));
        index_key(state, state->by_alias, g_utf8_casefold(entry->key, -1), entry->key);
        if (entry->doubt)
            text_set(&person->doubt, entry->doubt);
    }
}

/* Canvas numbers each file that is uploaded. */
static bool is_same_upload(const delivery *one, const delivery *other)
{
    EACH (submitted_file, file, one->files)
        EACH (submitted_file, theirs, other->files)
            if (file->rank == theirs->rank)
                return true;
    return false;
}

static bool has_work_under_another_name(const student *person)
{
    g_autoptr(GPtrArray) spellings = name_keys(person->enrolled ? person->enrolled->name : "");
    EACH (delivery, handed, person->deliveries) {
        bool was_shared = false;
        EACH (delivery, other, person->deliveries)
            was_shared |= other->group && is_same_upload(handed, other);
        g_autofree char *name = !was_shared && handed->via == SERVICE_CANVAS && handed->name
                                    ? name_run_together(handed->name)
                                    : NULL;
        if (name && person->enrolled && !strings_contain(spellings, name) &&
            !names_agree(handed->name, person->enrolled->name))
            return true;
    }
    return false;
}

static void describe_students(term *state)
{
    EACH (delivery, handed, book_log(state->book, LOG_DELIVERIES)) {
        student *person = term_student(state, identity_key_of(state, handed));
        g_ptr_array_add(person->deliveries, handed);
        person->name = person->name ? person->name : handed->name;
    }
    EACH (enrolment, enrolled, book_log(state->book, LOG_ENROLMENTS)) {
        student *person = term_student(state, enrolled->id);
        person->name = enrolled->name;
        g_ptr_array_add(person->enrolments, enrolled);
        EACH (char, id, enrolled->ids)
            if (!g_hash_table_contains(state->by_key, id))
                index_key(state, state->by_alias, g_strdup(id), enrolled->id);
    }
    for (guint i = 0; state->roster && i < state->roster->enrolments->len; i++) {
        const enrolment *enrolled = state->roster->enrolments->pdata[i];
        student *person = term_student(state, enrolled->id);
        if (person->enrolled)
            fatal("the roster has %s (%s) and %s (%s) as two people, but the book has them as one: "
                  "revoke the same-as that joins them, or mend the roster",
                  person->enrolled->name, person->enrolled->id, enrolled->name, enrolled->id);
        person->enrolled = enrolled;
        person->name = enrolled->name;
    }
    EACH (student, person, state->students)
        person->may_be_group = has_work_under_another_name(person);
    EACH (student, person, state->students)
        if (person->name)
            index_key(state, state->by_name, name_key(person->name), person->id);
}

static int compare_ids(const void *left, const void *right)
{
    return strcmp((*(student *const *)left)->id, (*(student *const *)right)->id);
}

void people_resolve(term *state)
{
    g_ptr_array_set_size(state->students, 0);
    g_hash_table_remove_all(state->by_key);
    g_hash_table_remove_all(state->by_alias);
    g_hash_table_remove_all(state->by_name);
    g_hash_table_remove_all(state->sets);
    g_clear_pointer(&state->nobody, student_free);
    state->nobody = student_new(state, "");
    identity_assign(state);
    match_what_is_new(state);
    make_students(state);
    describe_students(state);
    g_ptr_array_sort(state->students, compare_ids);
}

bool people_have_matched(const term *state, const char *key)
{
    const owner_entry *last = NULL;
    EACH (owner_entry, entry, book_log(state->book, LOG_OWNERS))
        last = strcmp(entry->key, key) == 0 ? entry : last;
    return last && last->is_on_a_roster;
}

char *people_alias(const term *state, const char *key)
{
    const run_entry *first = book_log(state->book, LOG_RUNS)->pdata[0];
    g_autofree char *secret = g_strjoin("\n", first->when, first->who, first->command, key, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, secret, -1);
    return g_strdup_printf("anon-%.10s", hash);
}

static const char *find_by_alias(const term *state, const char *who)
{
    EACH (student, person, state->students)
        EACH (char, key, person->keys) {
            g_autofree char *alias = people_alias(state, key);
            if (strcmp(alias, who) == 0)
                return key;
        }
    return NULL;
}

const char *people_find(const term *state, const char *who, const char *where)
{
    const char *hidden =
        text_matches("^anon-[0-9a-f]{10}$", who) ? find_by_alias(state, who) : NULL;
    if (hidden)
        return hidden;
    g_autofree char *alias = g_utf8_casefold(who, -1);
    g_autofree char *name = name_key(who);
    const student *person = g_hash_table_lookup(state->by_key, who);
    const char *key = NULL;
    /* Once namesakes have keys of their own, their shared name is a key with no work, and must not
     * count as an id. */
    bool is_an_id = person && (person->deliveries->len > 0 || person->ever_enrolled ||
                               !g_hash_table_contains(state->by_name, name));
    bool is_known =
        is_an_id ? g_hash_table_lookup_extended(state->by_key, who, (void **)&key, NULL)
                 : (!person &&
                    g_hash_table_lookup_extended(state->by_alias, alias, NULL, (void **)&key)) ||
                       g_hash_table_lookup_extended(state->by_name, name, NULL, (void **)&key);
    if (!key)
        fatal("%s\"%s\" matches %s", where, who,
              is_known ? "more than one student: use the id in grades.csv" : "no student");
    return key;
}

static bool are_one_person(const enrolment *before, const enrolment *now, GPtrArray *joins)
{
    guint shared = 0;
    EACH (char, id, now->ids)
        shared += strings_contain(before->ids, id);
    EACH (decision, made, joins) {
        g_autofree char *id = g_utf8_casefold(made->student, -1);
        if (strings_contain(before->ids, id) && names_agree(made->value, now->name))
            return true;
    }
    bool each_has_its_own = shared < before->ids->len && shared < now->ids->len;
    return shared > 1 || (names_agree(before->name, now->name) && !each_has_its_own);
}

void people_require_distinct(const term *state, guint checked)
{
    GPtrArray *enrolments = book_log(state->book, LOG_ENROLMENTS);
    g_autoptr(GPtrArray) joins = decisions_same_as(state->book);
    g_autoptr(GHashTable) holders = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < checked; i++)
        EACH (char, id, ((enrolment *)enrolments->pdata[i])->ids)
            g_hash_table_insert(holders, id, enrolments->pdata[i]);
    for (guint i = checked; i < enrolments->len; i++) {
        const enrolment *now = enrolments->pdata[i];
        EACH (char, id, now->ids) {
            const enrolment *before = g_hash_table_lookup(holders, id);
            const enrolment *still = before ? term_student(state, before->id)->enrolled : NULL;
            /* One roster may have a number as one person's login and another's id. */
            if (!before || (still && strcmp(still->id, now->id) != 0) ||
                are_one_person(before, now, joins))
                continue;
            fatal("the roster gives the id %s to %s, but it was %s's. Give each section its own "
                  "--out. If they are one person, add the decision %s,,same-as,\"%s\"",
                  id, now->name, before->name, before->id, now->name);
        }
    }
}
