#include "class/carry.h"

#include "class/overrides.h"
#include "model/course.h"
#include "model/files.h"

/* Not a zip: every download from a service has the same name. */
static bool is_from_same_folder(const class_list *everyone, const json_t *work)
{
    return class_has_origin(everyone, work) && files_is_folder(get_text(work, "origin"));
}

/* Why this run's work must not replace the earlier, or NULL if it should. */
static const char *reason_to_keep(const class_list *everyone, const json_t *earlier,
                                  const json_t *fresh)
{
    const json_t *result = json_object_get(fresh, "result");
    const json_t *failure = result_first_failure(result);
    double attempt = get_number(fresh, "attempt");
    double participant = get_number(fresh, "participant");
    if (!get_text(json_object_get(earlier, "result"), "file") ||
        is_from_same_folder(everyone, earlier))
        return NULL;
    if (attempt > 0 && get_number(earlier, "attempt") > attempt)
        return "is older than what was graded before";
    if (participant > 0 && get_number(earlier, "participant") > 0 &&
        get_number(earlier, "participant") != participant)
        return "may be a namesake's: to grade it, put it in a folder named with the right id";
    if (get_number(result, "score") == 0 && !class_has_origin(everyone, earlier) &&
        (text_is(failure, "cause", "missing-file") || text_is(failure, "cause", "interface")))
        return "does not look like an answer to it";
    return NULL;
}

/* Whether the student has work in this run that counts. */
static bool takes_fresh_work(class_list *everyone, const student *person, const assignment *task,
                             GPtrArray *decisions)
{
    const json_t *fresh = json_object_get(person->work, task->id);
    const decision *chosen = overrides_find(decisions, person, task, DECIDE_FILE);
    if (!fresh || (chosen && chosen->file))
        return fresh;
    const char *reason =
        reason_to_keep(everyone, json_object_get(person->earlier, task->id), fresh);
    if (reason)
        strings_add(everyone->unassigned,
                    "%s: keeps the earlier grade for %s, since this run's work %s", person->id,
                    task->id, reason);
    return !reason;
}

/* A folder that is given again, with most of its work still in it, is the whole truth: what has
 * gone from it is withdrawn. Any other download only adds. */
static bool is_whole_truth(const class_list *everyone, const assignment *task)
{
    guint had = 0;
    guint still_there = 0;
    EACH (student, person, everyone->students)
        if (is_from_same_folder(everyone, json_object_get(person->earlier, task->id))) {
            had++;
            still_there += student_result(person, task) != NULL;
        }
    return still_there > 0 && 2 * still_there >= had;
}

static bool is_mentioned(GPtrArray *decisions, const assignment *task)
{
    EACH (decision, made, decisions)
        if (made->task == task)
            return true;
    return false;
}

static char *describe(const json_t *result)
{
    return result ? g_strdup_printf("%g", get_number(result, "score")) : g_strdup("nothing");
}

static void carry_assignment(class_list *everyone, const assignment *task, bool graded,
                             GPtrArray *decisions)
{
    bool replaces = graded && is_whole_truth(everyone, task);
    bool had_any = false;
    guint kept = 0;
    guint forgotten = 0;
    EACH (student, person, everyone->students)
        had_any |= json_object_get(person->earlier, task->id) != NULL;
    EACH (student, person, everyone->students) {
        json_t *earlier = json_object_get(person->earlier, task->id);
        bool is_fresh = takes_fresh_work(everyone, person, task, decisions);
        if (!is_fresh && earlier && !(replaces && is_from_same_folder(everyone, earlier))) {
            json_object_set_new(person->work, task->id, json_deep_copy(earlier));
            kept++;
        }
        forgotten += is_fresh && !is_mentioned(decisions, task) &&
                     overrides_were_applied(json_object_get(earlier, "result"));
        /* Kept work keeps its decisions, unless this run's file speaks of that assignment. */
        if (student_result(person, task) && (is_fresh || is_mentioned(decisions, task)))
            overrides_apply(decisions, person, task);
        g_autofree char *before = describe(json_object_get(earlier, "result"));
        g_autofree char *after = describe(student_result(person, task));
        if (had_any && g_strcmp0(before, after) != 0)
            strings_add(everyone->notices, "Changed: %s, %s: %s -> %s%s%s", person->id, task->id,
                        before, after, person->name ? "  " : "", person->name ? person->name : "");
    }
    if (forgotten > 0)
        strings_add(everyone->notices, "The last run had overrides for %s, and this one has none.",
                    task->id);
    if (kept > 0)
        strings_add(everyone->notices, "Kept %u earlier grade%s for %s.", kept, plural(kept),
                    task->id);
}

void carry_forward(class_list *everyone, GPtrArray *graded, GPtrArray *decisions)
{
    EACH (assignment, task, course_assignments())
        carry_assignment(everyone, task, g_ptr_array_find(graded, task, NULL), decisions);
    for (guint i = everyone->students->len; i-- > 0;) {
        student *person = everyone->students->pdata[i];
        /* Work for an assignment that this run was not told of stays as it is. */
        const char *id = NULL;
        json_t *work = NULL;
        json_object_foreach (person->earlier, id, work)
            if (!course_find(id))
                json_object_set(person->work, id, work);
        if (json_object_size(person->work) > 0 || person->is_listed)
            continue;
        strings_add(everyone->departed, "%s", person->id);
        g_hash_table_remove(everyone->by_id, person->id);
        g_ptr_array_remove_index(everyone->students, i);
    }
}
