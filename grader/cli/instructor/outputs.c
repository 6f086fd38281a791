#include "cli/instructor/outputs.h"

#include "class/store.h"
#include "model/files.h"
#include "report/classroom.h"
#include "report/csv.h"
#include "report/league.h"

#include <stdio.h>

/* Takes `text`. */
static void put(const char *folder, const char *name, char *text)
{
    g_autofree char *path = files_join(folder, name);
    files_write_text(path, text);
    g_free(text);
}

/* This run's assignments, and any that earlier runs graded. */
static GPtrArray *column_ids(const class_list *everyone, GPtrArray *tasks)
{
    GPtrArray *ids = strings_new();
    EACH (assignment, task, tasks)
        strings_add(ids, "%s", task->id);
    EACH (student, person, everyone->students) {
        const char *id = NULL;
        json_t *work = NULL;
        json_object_foreach (person->work, id, work)
            if (!strings_contain(ids, id))
                strings_add(ids, "%s", id);
    }
    strings_sort(ids);
    return ids;
}

/* A report that an earlier run wrote, for someone who is no longer in the class, is removed.
 * Nothing else in the folder is touched. */
static void write_feedback(const char *out, const json_t *results, bool reveal)
{
    g_autofree char *folder = files_join(out, "feedback");
    files_make_folder(folder);
    g_autoptr(json_t) written = json_object();
    EACH_IN (person, results, "students") {
        g_autofree char *name = classroom_feedback_name(person);
        put(folder, name, classroom_feedback(person, reveal));
        json_object_set_new(written, name, json_true());
    }
    g_autoptr(json_t) earlier = store_read("feedback", false);
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        if (get_flag(earlier, name) && !get_flag(written, name))
            remove(path);
    }
    store_write("feedback", written);
}

json_t *outputs_write(const char *out, const class_list *everyone, GPtrArray *tasks,
                      const tournament *event, const standings *table, GPtrArray *import,
                      bool reveal)
{
    /* Without a tournament in this run, the seed is still that of the standings in the folder. */
    g_autoptr(json_t) last = store_read("tournament", true);
    guint64 seed = last ? (guint64)json_integer_value(json_object_get(last, "seed")) : event->seed;
    g_autoptr(GPtrArray) columns = column_ids(everyone, tasks);
    json_t *results = class_to_json(everyone, columns, seed);
    put(out, "class.json", json_to_text(results));
    put(out, "grades.csv", classroom_grades_csv(results));
    put(out, "class.html", classroom_page(results));
    write_feedback(out, results, reveal);
    /* One left by an earlier run could be imported by mistake, with its older grades. */
    g_autofree char *import_path = files_join(out, "canvas-import.csv");
    if (import)
        put(out, files_base(import_path), csv_from_rows(import));
    else
        remove(import_path);
    if (table) {
        put(out, "standings.csv", league_standings_csv(table));
        put(out, "matches.csv", league_matches_csv(event));
        put(out, "tournament.html", league_page(table));
    }
    /* Last, so that a run that is killed lists its changes again. */
    store_save_grades(everyone);
    return results;
}
