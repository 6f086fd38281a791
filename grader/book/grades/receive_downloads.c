#include "book/grades/receive_downloads.h"

#include "base/files.h"
#include "book/grades/which_assignment.h"
#include "book/people/people_by_key.h"
#include "book/store/book_settings.h"
#include "intake/dates.h"
#include "intake/download.h"
#include "intake/roster_file.h"
#include "intake/unpack.h"

#include <string.h>

static void keep_files(class_book *book, const delivery *handed)
{
    EACH (submitted_file, file, handed->files) {
        g_autofree char *path = g_steal_pointer(&file->path);
        g_autoptr(GString) bytes = path ? files_try_read(path, MOST_FILE_BYTES + 1) : NULL;
        if (bytes && bytes->len <= MOST_FILE_BYTES)
            file->hash = book_keep_file(book, bytes);
        else if (path)
            submitted_refuse(file, bytes ? TOO_LARGE_TO_KEEP : "cannot be read", !bytes);
    }
}

static char *digest_with_files(const delivery *handed, const char *id, const char *name,
                               gint64 number)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s\n%s\n%" G_GINT64_FORMAT, id, name ? name : "", number);
    EACH (submitted_file, file, handed->files)
        g_string_append_printf(text, "\n%s\n%s\n%" G_GINT64_FORMAT, file->shown,
                               file->hash ? file->hash : file->refusal, file->rank);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
}

/* Equal for a delivery that is given again, be that from another path or by another command. */
static char *identify(const delivery *handed)
{
    return digest_with_files(handed, handed->student, handed->name, handed->participant);
}

/* Equal for the same entry of a download, whoever a roster has shared it among. */
static char *identify_entry(const delivery *handed)
{
    return digest_with_files(handed, handed->sender ? handed->sender : handed->student,
                             handed->sender ? handed->group : handed->name, 0);
}

/* Whether the delivery bears a name that two students now share. Earlier work under the name has
 * been matched to one of them, but that says nothing of new work. */
static bool is_namesakes(const term *state, const delivery *handed)
{
    return !handed->participant && roster_count_named(state->roster, handed->student) > 1 &&
           people_have_matched(state, handed->student);
}

/* Work that a service's download has brought before stays work for those assignments too. */
static void keep_assignments(const delivery *earlier, delivery *again)
{
    if (!again->via)
        return;
    bool is_for_all = earlier->meant_for->len == 0;
    for (guint i = earlier->meant_for->len; i-- > 0;)
        if (!strings_contain(again->meant_for, earlier->meant_for->pdata[i]))
            g_ptr_array_insert(again->meant_for, 0, g_strdup(earlier->meant_for->pdata[i]));
    if (is_for_all)
        g_ptr_array_set_size(again->meant_for, 0);
}

static bool is_given_for_more(const delivery *earlier, const delivery *again)
{
    EACH (char, id, again->meant_for)
        if (delivery_is_for_another(earlier, id))
            return true;
    return false;
}

/* Canvas works LATE out afresh for each download, so it can be lifted. */
static bool brings_news(const delivery *earlier, const delivery *again)
{
    return is_given_for_more(earlier, again) || (earlier->late && !again->late);
}

static GHashTable *index_entries(const term *state)
{
    GHashTable *entries =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    EACH (delivery, held, book_log(state->book, LOG_DELIVERIES)) {
        g_autofree char *entry = held->via || held->sender ? identify_entry(held) : NULL;
        if (entry && !g_hash_table_contains(entries, entry))
            g_hash_table_insert(entries, g_strdup(entry), g_ptr_array_new());
        if (entry)
            g_ptr_array_add(g_hash_table_lookup(entries, entry), held);
    }
    return entries;
}

/* Handles a group's work that has come again. If there is news, such as a lifted LATE, each of the
 * original members gets a new delivery in `passed`. */
static void pass_to_members(GPtrArray *earlier, const delivery *again, GPtrArray *passed)
{
    EACH (delivery, held, earlier) {
        held->given |= held->sender != NULL;
        if (!held->sender || !brings_news(held, again))
            continue;
        delivery *copy = record_copy(&delivery_shape, held);
        g_clear_pointer(&copy->place, g_free);
        copy->late &= again->late;
        keep_assignments(again->meant_for->len > 0 ? again : held, copy);
        g_ptr_array_add(passed, copy);
    }
}

/* Work stays with the first group that it was given to. Takes out what would go to anyone else. */
static void keep_first_owners(term *state, GPtrArray *deliveries)
{
    bool has_groups = false;
    EACH (delivery, handed, deliveries)
        has_groups |= handed->sender != NULL;
    EACH (delivery, held, book_log(state->book, LOG_DELIVERIES))
        has_groups |= held->sender != NULL;
    g_autoptr(GHashTable) entries = has_groups ? index_entries(state) : NULL;
    g_autoptr(GPtrArray) passed = g_ptr_array_new();
    for (guint i = deliveries->len; entries && i-- > 0;) {
        delivery *handed = deliveries->pdata[i];
        g_autofree char *entry = identify_entry(handed);
        GPtrArray *earlier = g_hash_table_lookup(entries, entry);
        bool was_shared = false;
        bool is_theirs = false;
        for (guint j = 0; earlier && j < earlier->len; j++) {
            const delivery *held = earlier->pdata[j];
            was_shared |= held->sender != NULL;
            is_theirs |= held->sender && handed->sender && !strcmp(held->student, handed->student);
            if (handed->sender && !held->sender)
                keep_assignments(held, handed);
        }
        if (was_shared)
            pass_to_members(earlier, handed, passed);
        if (!was_shared || is_theirs)
            continue;
        if (handed->sender)
            strings_add(
                state->notices,
                "Not given to %s: this work of %s stays with the members that it first had.",
                handed->student, handed->group);
        record_free(&delivery_shape, g_ptr_array_steal_index(deliveries, i));
    }
    g_ptr_array_extend(deliveries, passed, NULL, NULL);
}

/* The key under which an earlier copy of a delivery is looked up. A folder's key is its path, so it
 * is compared only with what it last held. Anything else is keyed by its contents. */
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
        handed->is_namesakes = is_namesakes(state, handed);
        EACH (homework, due, state->homeworks)
            if (due->named)
                strings_add(handed->meant_for, "%s", due->id);
    }
    keep_first_owners(state, deliveries);
    EACH (delivery, handed, deliveries)
        brings_new |= !is_empty(handed) && !find_held(held, handed);
    EACH (delivery, handed, deliveries) {
        delivery *earlier = find_held(held, handed);
        /* The very same download, under another --assign, mends a slip in the first. */
        if (earlier && !brings_new && files_change_assignment(state, earlier, handed))
            earlier = NULL;
        if (earlier && brings_news(earlier, handed)) {
            keep_assignments(earlier, handed);
            earlier = NULL;
        }
        (earlier ? earlier : handed)->given = true;
        if (earlier || is_empty(handed)) {
            record_free(&delivery_shape, handed);
            continue;
        }
        files_settle_assignment(state, handed);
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
        g_autoptr(GPtrArray) deliveries = download_collect(*path, known, state->roster);
        receive(state, held, deliveries);
    }
}

void receive_roster(term *state, const char *path)
{
    g_autofree char *text = sheet_load(path);
    g_clear_pointer(&state->roster, roster_free);
    state->roster = roster_parse(path, text);
    state->roster_was_given = true;
    bool differs = g_strcmp0(book_recall(state->book, "roster"), text) != 0;
    state->roster_is_fresh |= differs;
    if (differs) {
        book_remember(state->book, ROSTER_IS_FRESH, "yes");
        book_remember(state->book, ROSTER_IS_OLD,
                      book_has_held(state->book, "roster", text) ? "yes" : NULL);
    }
    book_remember(state->book, "roster", text);
    g_autoptr(GHashTable) held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) sections = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (enrolment, enrolled, book_log(state->book, LOG_ENROLMENTS)) {
        g_hash_table_add(held, record_to_text(&enrolment_shape, enrolled));
        if (enrolled->section)
            g_hash_table_insert(sections, enrolled->id, enrolled->section);
    }
    bool is_news = differs && !book_recall(state->book, ROSTER_IS_OLD);
    EACH (enrolment, enrolled, state->roster->enrolments) {
        bool has_moved_back =
            is_news && enrolled->section &&
            g_strcmp0(enrolled->section, g_hash_table_lookup(sections, enrolled->id)) != 0;
        /* A new worksheet's rows are logged even if they are known, since the run in which they
         * came tells which download their numbers belong to. */
        if (!g_hash_table_add(held, record_to_text(&enrolment_shape, enrolled)) &&
            !(enrolled->participant && differs) && !has_moved_back)
            continue;
        enrolment *copy = record_copy(&enrolment_shape, enrolled);
        copy->row = NULL;
        book_append(state->book, LOG_ENROLMENTS, copy);
    }
}

static void take_time(term *state, const enrolment *enrolled, gint64 time)
{
    const delivery *newest = NULL;
    bool any_given = false;
    EACH (delivery, handed, term_student(state, enrolled->id)->deliveries)
        if (handed->via == SERVICE_MOODLE && handed->participant == enrolled->participant) {
            newest = handed;
            any_given |= handed->given;
        }
    if (!newest || time <= MAX(newest->time, newest->outdated_at))
        return;
    timing stated = {
        .delivery = newest->stamp.id, time, newest->time || (any_given && !newest->given)};
    book_append(state->book, LOG_TIMINGS, record_copy(&timing_shape, &stated));
    timing_apply(&stated, book_log(state->book, LOG_DELIVERIES));
}

static void take_due_date(term *state, const enrolment *enrolled, gint64 due)
{
    EACH (delivery, handed, term_student(state, enrolled->id)->deliveries) {
        if (handed->via != SERVICE_MOODLE || handed->participant != enrolled->participant ||
            due <= handed->own_due)
            continue;
        timing stated = {.delivery = handed->stamp.id, due, .is_due_date = true};
        book_append(state->book, LOG_TIMINGS, record_copy(&timing_shape, &stated));
        timing_apply(&stated, book_log(state->book, LOG_DELIVERIES));
    }
}

void receive_times(term *state)
{
    const roster *list = state->roster;
    if (!state->roster_was_given || list->time_column < 0)
        return;
    date_order order = ORDER_UNKNOWN;
    EACH (enrolment, enrolled, list->enrolments)
        order |= dates_order_in(sheet_cell(enrolled->row, list->time_column));
    EACH (enrolment, enrolled, list->enrolments) {
        take_time(state, enrolled, dates_read(sheet_cell(enrolled->row, list->time_column), order));
        take_due_date(state, enrolled,
                      dates_read(sheet_cell(enrolled->row, list->due_column), order));
    }
}
