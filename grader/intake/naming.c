#include "intake/naming.h"

#include "base/files.h"
#include "base/time.h"
#include "compile/handed.h"
#include "course/course.h"

#include <string.h>

static ownership *owned_by(const char *id, const char *name, const char *file)
{
    ownership *owner = g_new(ownership, 1);
    *owner = (ownership){.id = g_strdup(id),
                         .name = name ? text_safe(name) : NULL,
                         .file = file && *file ? g_strdup(file) : NULL};
    return owner;
}

/* The username in the attempt's own record, whose first line is "Name: Ann Lee (a_lee)". */
static const char *recorded_username(const char *stem, const char *attempt, const char *folder)
{
    g_autofree char *path = g_strconcat(folder, "/", attempt, ".txt", NULL);
    g_autoptr(GString) record =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? files_try_read(path, 1000) : NULL;
    g_auto(GStrv) line = record ? text_match("Name: .*\\((.+)\\)", record->str) : NULL;
    return line && g_str_has_suffix(stem, line[1]) ? stem + strlen(stem) - strlen(line[1]) : NULL;
}

/* Both the assignment and the username may hold underscores. The assignment is the part that all
 * the entries share, unless that would cut into the name of a student who is already known. */
static const char *guessed_username(const char *stem, const surroundings *around)
{
    size_t shared = strlen(stem);
    EACH (char, other, around->siblings) {
        size_t same = 0;
        while (same < shared && other[same] == stem[same])
            same++;
        shared = strstr(other, "_attempt_") && memchr(stem, '_', same) ? same : shared;
    }
    const char *last = memrchr(stem, '_', shared);
    const char *cut = strchr(stem, '_');
    while (cut < last && !g_hash_table_contains(around->known, cut + 1))
        cut = strchr(cut + 1, '_');
    return cut + 1;
}

static ownership *read_blackboard(const char *entry, const surroundings *around)
{
    g_auto(GStrv) parts =
        text_match("^(.+_.+?)_attempt_(\\d{4})-(\\d\\d)-(\\d\\d)-(\\d\\d)-(\\d\\d)-"
                   "(\\d\\d)(?:\\.txt|_(.+))$",
                   entry);
    if (!parts)
        return NULL;
    g_autofree char *attempt =
        g_strndup(entry, strlen(parts[1]) + strlen("_attempt_2000-01-01-00-00-00"));
    const char *username = recorded_username(parts[1], attempt, around->folder);
    ownership *owner =
        owned_by(username ? username : guessed_username(parts[1], around), NULL, parts[8]);
    owner->via = SERVICE_BLACKBOARD;
    owner->rank = owner->time = time_parse(attempt + strlen(parts[1]) + strlen("_attempt_"));
    return owner;
}

static ownership *read_moodle(const char *entry, bool is_folder)
{
    g_auto(GStrv) parts = text_match("^(.+?)_(\\d{1,18})_assignsubmission_[a-z]+_?(.*)$", entry);
    if (!parts)
        return NULL;
    ownership *owner = owned_by(parts[1], parts[1], is_folder ? NULL : parts[3]);
    owner->via = SERVICE_MOODLE;
    owner->participant = g_ascii_strtoll(parts[2], NULL, 10);
    return owner;
}

static ownership *read_canvas(const char *entry)
{
    static const char tail[] = "_(?:(\\d{1,18})_(.+)|((?:text|link)\\.html))$";
    g_autofree char *anonymous = g_strconcat("^()(LATE_)?anon_([A-Za-z0-9]+)", tail, NULL);
    g_autofree char *named = g_strconcat("^(.+?)(_LATE|_late)?_(\\d+)", tail, NULL);
    g_auto(GStrv) parts = text_match(anonymous, entry);
    parts = parts ? parts : text_match(named, entry);
    if (!parts)
        return NULL;
    ownership *owner =
        owned_by(parts[3], *parts[1] ? parts[1] : NULL, *parts[5] ? parts[5] : parts[6]);
    owner->late = *parts[2];
    owner->via = SERVICE_CANVAS;
    owner->rank = g_ascii_strtoll(parts[4], NULL, 10);
    return owner;
}

/* Such as quiz_ada_lovelace.c, where the assignment's file is quiz_*.c. */
static ownership *read_flat(const char *entry)
{
    g_autofree char *plain = handed_plain_name(entry);
    EACH (assignment, task, course_assignments()) {
        const char *star = task->problem ? NULL : strchr(task->file, '*');
        if (!star || strlen(plain) < strlen(task->file) ||
            !g_pattern_match_simple(task->file, plain))
            continue;
        g_autofree char *id =
            g_strndup(plain + (star - task->file), strlen(plain) - strlen(task->file) + 1);
        return owned_by(id, NULL, entry);
    }
    return NULL;
}

ownership *naming_read(const char *entry, bool is_folder, const surroundings *around)
{
    ownership *owner = read_moodle(entry, is_folder);
    if (owner || is_folder)
        return owner;
    owner = read_blackboard(entry, around);
    owner = owner ? owner : read_flat(entry);
    return owner ? owner : read_canvas(entry);
}

void ownership_free(ownership *owner)
{
    g_free(owner->id);
    g_free(owner->name);
    g_free(owner->file);
    g_free(owner);
}
