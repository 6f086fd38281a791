/* class.html: the data for the template in report/class/pages. */
#include "report/class/class_results.h"

#include "book/grades/grades.h"
#include "book/store/decisions_in_force.h"
#include "report/class/similar_pairs.h"
#include "report/standalone_page.h"

#include <string.h>

enum { MOST_SHOWN_BYTES = 200000 };

typedef struct {
    const term *state;
    json_t *sources; /* by hash, since attempts and students share files */
} page;

static json_t *files_to_json(const page *data, GPtrArray *files)
{
    json_t *list = json_array();
    EACH (submitted_file, file, files) {
        bool is_code = similar_pairs_reads(file);
        if (is_code && !json_object_get(data->sources, file->hash)) {
            g_autofree char *text = class_results_source(data->state, file);
            json_object_set_new(data->sources, file->hash,
                                json_string(strlen(text) <= MOST_SHOWN_BYTES
                                                ? text
                                                : "This file is too large to show."));
        }
        g_autofree char *stored = class_results_work_name(file);
        json_array_append_new(list, json_pack("{ss ss ss* sb}", "name", file->shown, "stored",
                                              stored, "hash", file->hash, "code", is_code));
    }
    return list;
}

static const run_entry *run_of(const page *data, record_stamp stamp)
{
    return book_log(data->state->book, LOG_RUNS)->pdata[stamp.run - 1];
}

static json_t *decisions_to_json(const page *data, GPtrArray *decisions)
{
    json_t *list = json_array();
    EACH (decision, made, decisions)
        json_array_append_new(list, json_pack("{ss* ss ss* ss* si so ss ss ss* ss*}", "work",
                                              made->work, "word", decision_word(made), "seen",
                                              made->seen, "file", made->file, "line", made->line,
                                              "unmet", json_of_texts(made->unmet), "value",
                                              made->value, "reason", made->reason, "who",
                                              made->by ? made->by : run_of(data, made->stamp)->who,
                                              "when", run_of(data, made->stamp)->when));
    return list;
}

static json_t *grade_to_json(const page *data, const grade *standing)
{
    json_t *attempts = json_array();
    EACH (attempt, made, standing->attempts)
        json_array_append_new(attempts,
                              json_pack("{si sb ss* so* so}", "number", made->number, "counts",
                                        made == standing->counts, "when",
                                        run_of(data, made->from->stamp)->when, "score",
                                        made->verdict ? json_of_number(made->verdict->score) : NULL,
                                        "files", files_to_json(data, made->graded)));
    g_autoptr(GPtrArray) files = class_results_files_that_count(standing);
    json_t *attached = json_object();
    EACH (outline_check, check, standing->due->outline->checks) {
        const submitted_file *file = grade_attachment(standing, check);
        json_object_set_new(attached, check->id, json_string(file ? file->hash : "none"));
    }
    json_t *members = json_array();
    for (guint i = 0; standing->group && i < standing->group->len; i++)
        json_array_append_new(members,
                              json_string(((grade *)standing->group->pdata[i])->owner->id));
    return json_pack("{ss* so so ss* so* so so so}", "work",
                     standing->counts ? standing->counts->work : NULL, "members", members,
                     "attached", attached, "group",
                     standing->counts ? standing->counts->from->group : NULL, "result",
                     standing->final ? record_to_json(&result_shape, standing->final) : NULL,
                     "files", files_to_json(data, files), "attempts", attempts, "decisions",
                     decisions_to_json(data, standing->decisions));
}

static json_t *student_to_json(const page *data, const class_results *room, const student *person)
{
    json_t *grades = json_object();
    EACH (homework, due, room->columns)
        json_object_set_new(grades, due->id, grade_to_json(data, term_grade(person, due)));
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    json_t *handed_in = json_array();
    EACH (delivery, handed, person->deliveries)
        EACH (submitted_file, file, handed->files)
            if (file->hash && g_hash_table_add(listed, g_strconcat(file->hash, file->shown, NULL)))
                json_array_append_new(handed_in, json_pack("{ss ss ss*}", "name", file->shown,
                                                           "hash", file->hash, "when",
                                                           run_of(data, handed->stamp)->when));
    g_autofree char *folder = class_results_safe_name(person->id, "");
    return json_pack("{sb so so ss ss* ss so so so ss*}", "enrolled", person->enrolled != NULL,
                     "ungraded", json_of_texts(person->ungraded), "ids",
                     person->enrolled ? json_of_texts(person->enrolled->ids) : json_array(), "id",
                     person->id, "name", person->name, "folder", folder, "grades", grades, "files",
                     handed_in, "decisions", decisions_to_json(data, person->decisions), "excluded",
                     person->excluded ? person->excluded->message : NULL);
}

static json_t *assignment_to_json(const homework *due)
{
    json_t *manual = json_array();
    EACH (outline_check, check, due->outline->checks) {
        const rubric_check *rubric =
            due->current ? assignment_check_named(due->task, check->id) : NULL;
        json_t *items = json_array();
        for (guint i = 0; rubric && i < rubric->items->len; i++) {
            const rubric_item *each = rubric->items->pdata[i];
            json_array_append_new(items,
                                  json_pack("{sf ss}", "points", each->points, "text", each->text));
        }
        g_autoptr(json_t) entry = json_pack("{ss ss sf so}", "id", check->id, "title", check->title,
                                            "points", check->points, "items", items);
        if (check->manual)
            json_array_append(manual, entry);
    }
    return json_pack("{ss ss sf so}", "id", due->id, "title", due->outline->title, "most",
                     edition_points(due->outline, true), "manual", manual);
}

json_t *class_results_page_data(const class_results *room, json_t *similar)
{
    page data = {room->state, json_object()};
    json_t *assignments = json_array();
    json_t *students = json_array();
    json_t *attention = json_array();
    EACH (homework, due, room->columns)
        json_array_append_new(assignments, assignment_to_json(due));
    EACH (student, person, room->students)
        json_array_append_new(students, student_to_json(&data, room, person));
    EACH (item, needed, room->state->attention)
        json_array_append_new(attention, record_to_json(&item_shape, needed));
    return json_pack("{ss* so so so so sO ss}", "when",
                     run_of(&data, (record_stamp){.run = 1})->when, "assignments", assignments,
                     "students", students, "attention", attention, "sources", data.sources,
                     "similar", similar, "contest", room->state->contest->name);
}

char *class_results_page(const class_results *room, json_t *similar)
{
    g_autoptr(json_t) all = class_results_page_data(room, similar);
    return page_with_data(CLASS_PAGE_FRAME, all);
}
