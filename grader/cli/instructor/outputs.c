#include "cli/instructor/outputs.h"

#include "base/fatal.h"
#include "base/files.h"
#include "book/grades.h"
#include "intake/service.h"
#include "report/class/likeness.h"
#include "report/class/returns.h"
#include "report/csv.h"
#include "rps/league/league.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <zip.h>

static const char *const tournament_files[] = {"standings.csv", "matches.csv", "tournament.html"};

/* Takes `text`. With none, the file is removed. */
static void put(const char *folder, const char *name, char *text)
{
    g_autofree char *path = files_join(folder, name);
    if (text)
        files_write_text(path, text);
    else
        remove(path);
    g_free(text);
}

static void remove_feedback(const char *folder, const term *state, const char *id)
{
    const student *person = g_hash_table_lookup(state->by_key, id);
    g_autofree char *name = classroom_safe_name(id, ".txt");
    if (*id && !(person && person->listed && g_str_equal(person->id, id)))
        put(folder, name, NULL);
}

/* A report under an id that nobody goes by now is removed. Nothing else there is touched. */
static void write_feedback(const char *out, const classroom *room)
{
    g_autofree char *folder = files_join(out, "feedback");
    files_make_folder(folder);
    EACH (student, person, room->state->students)
        EACH (char, key, person->keys)
            remove_feedback(folder, room->state, key);
    EACH (delivery, handed, book_log(room->state->book, LOG_DELIVERIES))
        remove_feedback(folder, room->state, handed->student);
    EACH (student, person, room->students) {
        g_autofree char *name = classroom_safe_name(person->id, ".txt");
        put(folder, name, classroom_feedback(room->state, person));
    }
}

static void write_import(const char *out, const term *state)
{
    for (int via = SERVICE_NONE + 1; via < SERVICES; via++) {
        const course_system *system = course_systems[via];
        g_autofree char *name = g_strconcat(system->name, "-import.csv", NULL);
        bool is_wanted = state->import && state->roster->system == system;
        put(out, name,
            !is_wanted           ? NULL
            : system->quotes_all ? csv_quoting_all(state->import)
                                 : csv_from_rows(state->import));
    }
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
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    bool ok = archive;
    for (guint i = 0; ok && i < entries->len; i += 2) {
        const char *text = entries->pdata[i + 1];
        ok = zip_file_add(archive, entries->pdata[i],
                          zip_source_buffer(archive, text, strlen(text), 0), ZIP_FL_ENC_UTF_8) >= 0;
    }
    must(ok && zip_close(archive) == 0, "write", path);
}

static void remove_all_but(const char *folder, GPtrArray *wanted)
{
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        if (!strings_contain(wanted, name))
            files_remove(path);
    }
}

static void write_own_work(const char *folder, const term *state, const grade *standing)
{
    g_autoptr(GPtrArray) files = classroom_files_that_count(standing);
    g_autoptr(GPtrArray) names = strings_new();
    files_make_folder(folder);
    EACH (handed_file, file, files) {
        g_autofree char *name = classroom_work_name(file);
        g_autofree char *path = files_join(folder, name);
        if (strings_contain(names, name))
            continue;
        g_ptr_array_add(names, g_steal_pointer(&name));
        g_autoptr(GBytes) bytes = book_read_file(state->book, file->hash);
        g_autoptr(GString) there = files_try_read(path, SIZE_MAX);
        g_autoptr(GBytes) old = there ? g_bytes_new_static(there->str, there->len) : NULL;
        if (!old || !g_bytes_equal(old, bytes))
            files_write(path, g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "",
                        g_bytes_get_size(bytes));
    }
    remove_all_but(folder, names);
}

static void write_work(const char *out, const classroom *room, const homework *due)
{
    g_autofree char *folder = g_build_filename(out, "work", due->id, NULL);
    g_autoptr(GPtrArray) names = strings_new();
    EACH (student, person, room->students) {
        if (!term_grade(person, due)->counts)
            continue;
        g_ptr_array_add(names, classroom_safe_name(person->id, ""));
        g_autofree char *own = files_join(folder, names->pdata[names->len - 1]);
        write_own_work(own, room->state, term_grade(person, due));
    }
    /* A folder of that name that is the instructor's own is not ours to clear. */
    g_autofree char *mark = files_join(folder, ".made-by-rpskit");
    strings_add(names, "%s", files_base(mark));
    g_autoptr(GPtrArray) there = files_list(folder);
    if (files_exist(mark))
        remove_all_but(folder, names);
    else if (there->len > 0 && there->len < names->len)
        files_write_text(mark, "");
}

void outputs_write_class(const char *out, const classroom *room)
{
    g_autoptr(json_t) similar = likeness_find(room->state);
    put(out, "class.json", classroom_json(room, similar));
    put(out, "grades.csv", classroom_grades_csv(room));
    put(out, "decisions.csv", classroom_decisions_csv(room));
    put(out, "class.html", classroom_page(room, similar));
    write_import(out, room->state);
    EACH (homework, due, room->columns) {
        write_returns(out, room->state, due);
        write_work(out, room, due);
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
