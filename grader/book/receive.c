#include "book/receive.h"

#include "base/files.h"
#include "book/claims.h"
#include "intake/collect.h"
#include "intake/unzip.h"

static void keep_files(class_book *book, const delivery *handed)
{
    EACH (handed_file, file, handed->files) {
        g_autofree char *path = g_steal_pointer(&file->path);
        g_autoptr(GString) bytes = path ? files_try_read(path, MOST_FILE_BYTES + 1) : NULL;
        if (bytes && bytes->len <= MOST_FILE_BYTES)
            file->hash = book_keep_file(book, bytes);
        else if (path)
            handed_refuse(file, bytes ? TOO_LARGE_TO_KEEP : "cannot be read", !bytes);
    }
}

/* Equal for a delivery that is given again, be that from another path or by another command. */
static char *identify(const delivery *handed)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n%" G_GINT64_FORMAT, handed->student,
                    handed->name ? handed->name : "", handed->participant);
    EACH (handed_file, file, handed->files)
        g_string_append_printf(text, "\n%s\n%s\n%" G_GINT64_FORMAT, file->shown,
                               file->hash ? file->hash : file->refusal, file->rank);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

/* A folder is compared with what it last held, and anything else with all that came before. */
static char *slot_of(const delivery *handed)
{
    return handed->place
               ? g_strdup_printf("%s %" G_GINT64_FORMAT, handed->place, handed->participant)
               : identify(handed);
}

/* The same delivery, if the book holds it. */
static delivery *find_held(GHashTable *held, const delivery *handed)
{
    g_autofree char *slot = slot_of(handed);
    delivery *earlier = g_hash_table_lookup(held, slot);
    g_autofree char *before = earlier ? identify(earlier) : NULL;
    g_autofree char *now = identify(handed);
    return g_strcmp0(before, now) == 0 ? earlier : NULL;
}

static bool is_empty(const delivery *handed)
{
    return !*handed->student && handed->files->len == 0;
}

static void receive(term *state, GHashTable *held, GPtrArray *deliveries)
{
    bool brings_new = false;
    EACH (delivery, handed, deliveries) {
        /* An earlier worksheet's numbers may be another assignment's. */
        if (handed->group && !state->roster_was_given)
            handed->participant = 0;
        keep_files(state->book, handed);
        EACH (homework, due, state->homeworks)
            if (due->named)
                strings_add(handed->meant_for, "%s", due->id);
        brings_new |= !is_empty(handed) && !find_held(held, handed);
    }
    EACH (delivery, handed, deliveries) {
        delivery *earlier = find_held(held, handed);
        /* The very same download, under another --assign, mends a slip in the first. */
        if (earlier && !brings_new && claims_are_changed(state, earlier, handed))
            earlier = NULL;
        (earlier ? earlier : handed)->given = true;
        if (earlier || is_empty(handed)) {
            record_free(&delivery_shape, handed);
            continue;
        }
        claims_require_plain(state, handed);
        book_append(state->book, LOG_DELIVERIES, handed);
        g_hash_table_insert(held, slot_of(handed), handed);
    }
}

void receive_downloads(term *state, char **paths)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (delivery, handed, book_log(state->book, LOG_DELIVERIES)) {
        g_hash_table_add(known, text_composed(handed->student));
        if (!handed->inherited)
            g_hash_table_insert(held, slot_of(handed), handed);
    }
    EACH (enrolment, enrolled, book_log(state->book, LOG_ENROLMENTS))
        EACH (char, id, enrolled->ids)
            g_hash_table_add(known, g_strdup(id));
    for (char **path = paths; *path; path++) {
        g_autoptr(GPtrArray) deliveries = collect_download(*path, known, state->roster);
        receive(state, held, deliveries);
    }
}

void receive_roster(term *state, const char *path)
{
    g_autofree char *text = sheet_load(path);
    g_clear_pointer(&state->roster, roster_free);
    state->roster = roster_parse(path, text);
    state->roster_was_given = true;
    state->roster_is_fresh = g_strcmp0(book_recall(state->book, "roster"), text) != 0;
    book_remember(state->book, "roster", text);
    g_autoptr(GHashTable) held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (enrolment, enrolled, book_log(state->book, LOG_ENROLMENTS))
        g_hash_table_add(held, record_to_text(&enrolment_shape, enrolled));
    EACH (enrolment, enrolled, state->roster->enrolments) {
        /* When a worksheet came tells which download its numbers belong to. */
        if (!g_hash_table_add(held, record_to_text(&enrolment_shape, enrolled)) &&
            !(enrolled->participant && state->roster_is_fresh))
            continue;
        enrolment *copy = record_copy(&enrolment_shape, enrolled);
        copy->row = NULL;
        book_append(state->book, LOG_ENROLMENTS, copy);
    }
}
