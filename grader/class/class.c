#include "class/class.h"

#include <string.h>

static void free_student(void *item)
{
    student *person = item;
    g_free(person->id);
    g_free(person->name);
    g_ptr_array_unref(person->files);
    g_ptr_array_unref(person->aliases);
    g_ptr_array_unref(person->ungraded);
    json_decref(person->work);
    json_decref(person->earlier);
    g_free(person);
}

class_list *class_new(void)
{
    class_list *everyone = g_new(class_list, 1);
    *everyone = (class_list){g_ptr_array_new_with_free_func(free_student),
                             strings_new(),
                             g_hash_table_new(g_str_hash, g_str_equal),
                             strings_new(),
                             strings_new(),
                             strings_new(),
                             strings_new()};
    return everyone;
}

void class_free(class_list *everyone)
{
    g_hash_table_unref(everyone->by_id);
    GPtrArray *lists[] = {everyone->students,   everyone->departed, everyone->origins,
                          everyone->unassigned, everyone->missing,  everyone->notices};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_free(everyone);
}

student *class_student(class_list *everyone, const char *id)
{
    g_autofree char *safe = text_safe(id);
    student *person = g_hash_table_lookup(everyone->by_id, safe);
    if (person)
        return person;
    person = g_new(student, 1);
    *person = (student){.id = g_steal_pointer(&safe),
                        .files = handed_list_new(),
                        .ungraded = strings_new(),
                        .aliases = strings_new(),
                        .work = json_object(),
                        .earlier = json_object()};
    g_ptr_array_add(everyone->students, person);
    g_hash_table_insert(everyone->by_id, person->id, person);
    return person;
}

static int compare_ids(const void *left, const void *right)
{
    return strcmp((*(student *const *)left)->id, (*(student *const *)right)->id);
}

void class_sort(class_list *everyone)
{
    g_ptr_array_sort(everyone->students, compare_ids);
}

json_t *student_result(const student *person, const assignment *task)
{
    return json_object_get(json_object_get(person->work, task->id), "result");
}

bool class_has_origin(const class_list *everyone, const json_t *work)
{
    const char *origin = get_text(work, "origin");
    return origin && strings_contain(everyone->origins, origin);
}

bool class_has_results(const class_list *everyone, const assignment *task)
{
    EACH (student, person, everyone->students)
        if (student_result(person, task))
            return true;
    return false;
}

static json_t *strings_to_json(GPtrArray *strings)
{
    json_t *array = json_array();
    EACH (char, string, strings)
        json_array_append_new(array, json_string(string));
    return array;
}

static json_t *student_to_json(const student *person)
{
    json_t *entry = json_pack("{ss}", "id", person->id);
    set_text(entry, "name", person->name);
    json_t *results = json_array();
    json_t *excluded = NULL;
    /* All of their work, even for an assignment that this run was not told of. */
    g_autoptr(GPtrArray) ids = strings_new();
    for (void *at = json_object_iter(person->work); at;
         at = json_object_iter_next(person->work, at))
        g_ptr_array_add(ids, g_strdup(json_object_iter_key(at)));
    strings_sort(ids);
    EACH (char, id, ids) {
        json_t *work = json_object_get(person->work, id);
        json_array_append(results, json_object_get(work, "result"));
        excluded = excluded ? excluded : json_object_get(work, "excluded");
    }
    json_object_set_new(entry, "results", results);
    if (person->ungraded->len > 0)
        json_object_set_new(entry, "ungraded", strings_to_json(person->ungraded));
    json_object_set(entry, "excluded", excluded ? excluded : json_null());
    return entry;
}

json_t *class_to_json(const class_list *everyone, GPtrArray *columns, guint64 seed)
{
    json_t *students = json_array();
    EACH (student, person, everyone->students)
        json_array_append_new(students, student_to_json(person));
    return json_pack("{si sI so so so so}", "format", RESULT_FORMAT, "seed", (json_int_t)seed,
                     "assignments", strings_to_json(columns), "students", students, "unassigned",
                     strings_to_json(everyone->unassigned), "missing",
                     strings_to_json(everyone->missing));
}
