#include "cli/instructor/outputs.h"

#include "base/fatal.h"
#include "base/files.h"
#include "cli/instructor/counted_work_folder.h"
#include "intake/service.h"
#include "report/class/return_zips.h"
#include "report/class/safe_csv.h"
#include "report/class/similar_pairs.h"
#include "rps/league/write_results.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

static const char *const tournament_files[] = {"standings.csv", "matches.csv", "tournament.html"};

/* Writes `text` to the file, and frees the text. If `text` is NULL, removes the file. */
static void put(const char *folder, const char *name, char *text)
{
    g_autofree char *path = files_join(folder, name);
    if (text)
        files_write_text(path, text);
    else
        remove(path);
    g_free(text);
}

static void remove_stale_feedback(const char *folder, const term *state, const char *id)
{
    const student *person = g_hash_table_lookup(state->by_key, id);
    g_autofree char *name = class_results_safe_name(id, ".txt");
    bool is_in_use = person && person->listed && g_str_equal(person->id, id);
    if (*id && !is_in_use)
        put(folder, name, NULL);
}

/* A report under an id that nobody goes by now is removed. Nothing else there is touched. */
static void write_feedback(const char *out, const class_results *room)
{
    g_autofree char *folder = files_join(out, "feedback");
    files_make_folder(folder);
    EACH (student, person, room->state->students)
        EACH (char, key, person->keys)
            remove_stale_feedback(folder, room->state, key);
    EACH (delivery, handed, book_log(room->state->book, LOG_DELIVERIES))
        remove_stale_feedback(folder, room->state, handed->student);
    EACH (student, person, room->students) {
        g_autofree char *name = class_results_safe_name(person->id, ".txt");
        put(folder, name, class_results_feedback(room->state, person));
    }
}

static void write_import(const char *out, const term *state)
{
    EACH (course_system, system, service_list()) {
        g_autofree char *name = g_strconcat(system->name, "-import.csv", NULL);
        bool is_wanted = state->import && service_find(state->roster->system) == system;
        put(out, name,
            !is_wanted           ? NULL
            : system->quotes_all ? csv_quoting_all(state->import)
                                 : csv_from_rows(state->import));
    }
}

static la_ssize_t gather(G_GNUC_UNUSED struct archive *zip, void *all, const void *bytes,
                         size_t size)
{
    g_string_append_len(all, bytes, (gssize)size);
    return (la_ssize_t)size;
}

/* `entries` has each name and then its text. A name that ends in .zip gets a zip with the text in
 * it. There are no dates, so that the same feedback gives the same bytes. */
static GString *zip_of(GPtrArray *entries)
{
    GString *all = g_string_new(NULL);
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(unicode);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    bool ok = archive_write_open(zip, all, NULL, gather, NULL) == ARCHIVE_OK;
    for (guint i = 0; ok && i < entries->len; i += 2) {
        g_autoptr(GPtrArray) inner = strings_new();
        strings_add(inner, "feedback.c");
        strings_add(inner, "%s", (char *)entries->pdata[i + 1]);
        g_autoptr(GString) bytes = g_str_has_suffix(entries->pdata[i], ".zip")
                                       ? zip_of(inner)
                                       : g_string_new(entries->pdata[i + 1]);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, entries->pdata[i]);
        archive_entry_set_mode(entry, AE_IFREG | 0644);
        archive_entry_set_size(entry, (la_int64_t)bytes->len);
        ok = archive_write_header(zip, entry) >= ARCHIVE_WARN &&
             archive_write_data(zip, bytes->str, bytes->len) == (la_ssize_t)bytes->len;
        archive_entry_free(entry);
    }
    must(ok && archive_write_close(zip) == ARCHIVE_OK, "make", "a zip");
    archive_write_free(zip);
    uselocale(before);
    freelocale(unicode);
    return all;
}

static void write_returns(const char *out, const term *state, const homework *due)
{
    g_autoptr(GPtrArray) entries = returns_gather(state, due);
    g_autofree char *folder = files_join(out, "return");
    g_autofree char *path = g_strconcat(folder, "/", due->id, ".zip", NULL);
    if (entries->len == 0) {
        remove(path);
        return;
    }
    files_make_folder(folder);
    g_autoptr(GString) bytes = zip_of(entries);
    files_write(path, bytes->str, bytes->len);
}

void outputs_write_class(const char *out, const class_results *room)
{
    g_autoptr(json_t) similar = similar_pairs_find(room->state);
    put(out, "class.json", class_results_json(room, similar));
    put(out, "grades.csv", class_results_grades_csv(room));
    put(out, "decisions.csv", class_results_decisions_csv(room));
    put(out, "class.html", class_results_page(room, similar));
    write_import(out, room->state);
    EACH (homework, due, room->columns) {
        write_returns(out, room->state, due);
        work_write(out, room, due);
    }
    write_feedback(out, room);
}

void outputs_write_tournament(const char *out, const standings *table)
{
    put(out, tournament_files[0], table ? league_standings_csv(table) : NULL);
    put(out, tournament_files[1], table ? league_matches_csv(table->event) : NULL);
    put(out, tournament_files[2], table ? league_page(table) : NULL);
}

bool outputs_have_tournament(const char *out)
{
    bool all = true;
    for (size_t i = 0; i < G_N_ELEMENTS(tournament_files); i++) {
        g_autofree char *path = files_join(out, tournament_files[i]);
        all = all && files_exist(path);
    }
    return all;
}
