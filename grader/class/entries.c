#include "class/entries.h"

#include "checks/grade.h"
#include "class/marking.h"
#include "class/store.h"
#include "model/fatal.h"
#include "model/files.h"

#include <string.h>

#define BOT_PREFIX "bot:"

char *entries_build_instructor(const assignment *task, const char *path)
{
    g_autoptr(GPtrArray) files = handed_list_new();
    g_autoptr(submission) work = submission_at(task, path, files);
    g_autofree char *key = marking_key(work);
    char *library = store_path(key, ".so");
    finding *problem = files_exist(library) ? NULL : grade_build_player(work, library);
    if (problem)
        fatal("the instructor's strategy, %s: %s", path,
              g_strdelimit(problem->message->str, "\n", ' '));
    return library;
}

static void exclude(json_t *work, const char *cause_text, const char *message)
{
    json_object_set_new(work, "excluded",
                        json_pack("{ss ss}", "cause", cause_text, "message", message));
}

/* A student's folder may be named as a house player is. */
static char *entrant_id(const student *person)
{
    bool clashes = text_matches("^(instructor$|" BOT_PREFIX "|student:)", person->id);
    return g_strconcat(clashes ? "student:" : "", person->id, NULL);
}

static entrant *admit(tournament *event, const student *person, json_t *work)
{
    const json_t *result = json_object_get(work, "result");
    const json_t *failure = result_first_failure(result);
    const json_t *admission = json_object_get(result, "admission");
    g_autofree char *library = store_path(get_text(work, "key"), ".so");
    json_object_del(work, "excluded");
    if (admission && !get_flag(admission, "admit")) {
        exclude(work, "override", get_text(admission, "reason"));
    } else if (failure && (!admission || !files_exist(library))) {
        exclude(work, get_text(failure, "cause"), get_text(failure, "message"));
    } else if (!files_exist(library)) {
        exclude(work, cause_name(CAUSE_MISSING_FILE), "There is no strategy to play.");
    } else {
        g_autofree char *id = entrant_id(person);
        return tournament_enter(event, id, "student", library, "student_player");
    }
    return NULL;
}

static void note_withdrawal(const entrant *player, json_t *work, class_list *everyone)
{
    const mishap *what = &player->withdrawn;
    g_autofree char *how = mishap_describe(what);
    g_autofree char *message = g_strconcat("Withdrawn from the tournament. ", how, ".", NULL);
    if (!work) {
        strings_add(everyone->notices, "%s: %s", player->id, message);
        return;
    }
    /* The opponent is kept out of the message, which the student will read. */
    exclude(work, cause_name(what->why), message);
    json_t *excluded = json_object_get(work, "excluded");
    set_text(excluded, "opponent", what->opponent->id);
    set_number(excluded, "round", what->round);
    set_number(excluded, "repeat", what->repeat);
}

static void save(const tournament *event)
{
    json_t *entrants = json_array();
    EACH (entrant, player, event->entrants)
        json_array_append_new(entrants, json_pack("{ss ss}", "id", player->id, "library",
                                                  files_base(player->library)));
    g_autoptr(json_t) saved =
        json_pack("{si sI si si so}", "format", RESULT_FORMAT, "seed", (json_int_t)event->seed,
                  "rounds", event->rounds, "repeats", event->repeats, "entrants", entrants);
    store_write("tournament", saved);
}

void entries_play(tournament *event, class_list *everyone, const assignment *task,
                  const char *instructor_library)
{
    tournament_enter_benchmark_bots(event);
    entrant *instructor =
        tournament_enter(event, "instructor", "instructor", instructor_library, "student_player");
    g_autoptr(GHashTable) work_of = g_hash_table_new(NULL, NULL);
    EACH (student, person, everyone->students) {
        json_t *work = json_object_get(person->work, task->id);
        entrant *player = work ? admit(event, person, work) : NULL;
        if (player)
            g_hash_table_insert(work_of, player, work);
    }
    tournament_play(event);
    if (instructor->withdrawn.why == CAUSE_INTERFACE)
        fatal("the instructor's strategy needs a student_player with a name and a make_selection");
    EACH (entrant, player, event->entrants)
        if (player->withdrawn.why)
            note_withdrawal(player, g_hash_table_lookup(work_of, player), everyone);
    save(event);
}

tournament *entries_load(void)
{
    g_autoptr(json_t) saved = store_read("tournament", true);
    if (!saved)
        fatal("no tournament has been played into that folder: name the right one with --out");
    tournament *event =
        tournament_new((guint64)json_integer_value(json_object_get(saved, "seed")),
                       (guint)get_number(saved, "rounds"), (guint)get_number(saved, "repeats"), 1);
    EACH_IN (entry, saved, "entrants") {
        const char *id = get_text(entry, "id");
        g_autofree char *library = store_path("cache/", get_text(entry, "library"));
        if (g_str_has_prefix(id, BOT_PREFIX))
            tournament_enter_bot(event, id + strlen(BOT_PREFIX));
        else
            tournament_enter(event, id, "student", library, "student_player");
    }
    return event;
}
