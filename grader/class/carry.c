#include "class/carry.h"

#include "class/overrides.h"
#include "model/course.h"

static bool came_from_this_run(const class_list *everyone, const json_t *work)
{
    const char *origin = get_text(work, "origin");
    return origin && strings_contain(everyone->origins, origin);
}

/* A download that is given again, with most of its work still in it, is the whole truth: what has
 * gone from it is withdrawn. Any other download only adds. */
static bool is_same_download(const class_list *everyone, const assignment *task)
{
    guint had = 0;
    guint still_there = 0;
    EACH (student, person, everyone->students)
        if (came_from_this_run(everyone, json_object_get(person->earlier, task->id))) {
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
    bool replaces = graded && is_same_download(everyone, task);
    bool had_any = false;
    guint kept = 0;
    EACH (student, person, everyone->students)
        had_any |= json_object_get(person->earlier, task->id) != NULL;
    EACH (student, person, everyone->students) {
        json_t *earlier = json_object_get(person->earlier, task->id);
        bool is_fresh = student_result(person, task);
        if (!is_fresh && earlier && !(replaces && came_from_this_run(everyone, earlier))) {
            json_object_set_new(person->work, task->id, json_deep_copy(earlier));
            kept++;
        }
        /* Kept work keeps its decisions, unless this run's file speaks of that assignment. */
        if (student_result(person, task) && (is_fresh || is_mentioned(decisions, task)))
            overrides_apply(decisions, person, task);
        g_autofree char *before = describe(json_object_get(earlier, "result"));
        g_autofree char *after = describe(student_result(person, task));
        if (had_any && g_strcmp0(before, after) != 0)
            strings_add(everyone->notices, "Changed: %s, %s: %s -> %s", person->id, task->id,
                        before, after);
    }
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
        g_hash_table_remove(everyone->by_id, person->id);
        g_ptr_array_remove_index(everyone->students, i);
    }
}
