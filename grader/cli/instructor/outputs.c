#include "cli/instructor/outputs.h"

#include "base/files.h"
#include "rps/league/league.h"

#include <stdio.h>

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
    g_autofree char *name = classroom_feedback_name(id);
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
        g_autofree char *name = classroom_feedback_name(person->id);
        put(folder, name, classroom_feedback(room->state, person));
    }
}

void outputs_write_class(const char *out, const classroom *room, GPtrArray *notices)
{
    put(out, "class.json", classroom_json(room));
    put(out, "grades.csv", classroom_grades_csv(room));
    put(out, "decisions.csv", classroom_decisions_csv(room));
    put(out, "class.html", classroom_page(room));
    put(out, "canvas-import.csv", room->state->roster ? classroom_canvas_csv(room, notices) : NULL);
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
