#include "class/store.h"

#include "model/fatal.h"
#include "model/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>

#define STORE_FOLDER ".rpskit"

static char *store;

bool store_exists(const char *out)
{
    g_autofree char *marker = files_join(out, STORE_FOLDER);
    return files_is_folder(marker);
}

void store_open(const char *out)
{
    g_autofree char *absolute = g_canonicalize_filename(out, NULL);
    store = files_join(absolute, STORE_FOLDER);
    g_autoptr(GPtrArray) names = files_list(out);
    EACH (char, name, names)
        if (!files_is_folder(store) && !handed_is_litter(name))
            fatal("%s holds files that rpskit did not write, such as %s: choose another --out", out,
                  name);
    g_autofree char *cache = files_join(store, "cache");
    files_make_folder(cache);
    int lock = open(store, O_RDONLY | O_CLOEXEC);
    must(lock >= 0, "open", store);
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        fatal("another run is writing to %s", out);
}

char *store_path(const char *name, const char *ending)
{
    return g_strconcat(store, "/", name, ending, NULL);
}

json_t *store_read(const char *name, bool precious)
{
    g_autofree char *path = store_path(name, ".json");
    json_error_t error;
    json_t *value = json_load_file(path, 0, &error);
    if (precious && !value && files_exist(path))
        fatal("%s is damaged (%s): restore it, or grade into a new --out", path, error.text);
    if (precious && value && get_number(value, "format") != RESULT_FORMAT)
        fatal("%s was written by a newer rpskit", path);
    return value;
}

void store_write(const char *name, const json_t *value)
{
    g_autofree char *path = store_path(name, ".json");
    g_autofree char *text = json_to_text(value);
    files_write_text(path, text);
}

void store_load_grades(class_list *everyone)
{
    g_autoptr(json_t) grades = store_read("grades", true);
    EACH_IN (saved, grades, "students") {
        student *person = class_student(everyone, get_text(saved, "id"));
        json_object_update(person->earlier, json_object_get(saved, "work"));
        if (!person->name)
            person->name = g_strdup(get_text(saved, "name"));
    }
}

void store_save_grades(const class_list *everyone)
{
    json_t *students = json_array();
    EACH (student, person, everyone->students)
        json_array_append_new(students, json_pack("{ss ss* sO}", "id", person->id, "name",
                                                  person->name, "work", person->work));
    EACH (char, id, everyone->departed)
        json_array_append_new(students, json_pack("{ss s{}}", "id", id, "work"));
    g_autoptr(json_t) grades = json_pack("{si so}", "format", RESULT_FORMAT, "students", students);
    store_write("grades", grades);
}
