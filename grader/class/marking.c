#include "class/marking.h"

#include "build/toolchain.h"
#include "checks/grade.h"
#include "class/overrides.h"
#include "class/store.h"
#include "model/course.h"
#include "model/files.h"

#include <string.h>

static GMutex lock;
static guint students_done;

/* A hash of the grader, the compiler and the assignment. */
static const char *fingerprint(const assignment *task)
{
    static GHashTable *known;
    g_mutex_lock(&lock);
    known = known ? known : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(known, task)) {
        g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
        g_autofree char *grader = sandbox_own_path();
        files_digest(checksum, grader);
        files_digest(checksum, task->folder);
        g_autofree char *headers = files_join(sandbox_shared_folder(), "assignments");
        files_digest(checksum, headers);
        g_checksum_update(checksum, (const guchar *)files_base(toolchain_runtime()), -1);
        g_checksum_update(checksum, (const guchar *)task->id, -1);
        g_hash_table_insert(known, (void *)task, g_strdup(g_checksum_get_string(checksum)));
    }
    const char *found = g_hash_table_lookup(known, task);
    g_mutex_unlock(&lock);
    return found;
}

char *marking_key(const submission *work)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)fingerprint(work->task), -1);
    submission_digest(work, checksum);
    return g_strconcat("cache/", g_checksum_get_string(checksum), NULL);
}

/* `file` says where and when it was handed in, and may be NULL. */
static void record(marking *job, student *person, const submission *work, const handed_file *file)
{
    g_autofree char *key = marking_key(work);
    json_t *result = store_read(key, false);
    g_atomic_int_inc(result ? &job->cached : &job->graded);
    if (!result) {
        g_autofree char *library = store_path(key, ".so");
        result = grade_submission(work, library);
        store_write(key, result);
    }
    if (file && file->late)
        json_object_set_new(result, "late", json_true());
    json_t *entry = json_pack("{ss so}", "key", key, "result", result);
    if (file) {
        set_text(entry, "origin", file->origin);
        set_number(entry, "attempt", (double)file->attempt);
        set_number(entry, "participant", (double)file->participant);
    }
    json_object_set_new(person->work, work->task->id, entry);
}

static void mark_student(void *item, void *context)
{
    student *person = item;
    marking *job = context;
    g_autoptr(GPtrArray) not_due = strings_new();
    /* Every assignment looks, so that its files are accounted for even when it is not graded. */
    EACH (assignment, task, course_assignments()) {
        const decision *chosen = overrides_find(job->decisions, person, task, DECIDE_FILE);
        g_autoptr(submission) work =
            submission_choose(task, person->files, chosen ? chosen->file : NULL);
        if (work->handed_in && g_ptr_array_find(job->tasks, task, NULL))
            record(job, person, work, work->newest);
        else if (work->handed_in && !json_object_get(person->earlier, task->id))
            strings_add(not_due, "%s is for %s, which this run does not grade", work->newest->shown,
                        task->id);
    }
    /* With nothing else from this student, it may be this week's work under the wrong name. */
    EACH (char, line, not_due)
        if (json_object_size(person->work) == 0)
            strings_add(person->ungraded, "%s", line);
    g_mutex_lock(&lock);
    job->progress(++students_done, job->everyone->students->len);
    g_mutex_unlock(&lock);
}

static bool is_decided(const marking *job, const student *person, const assignment *task)
{
    return overrides_find(job->decisions, person, task, DECIDE_SCORE) ||
           overrides_find(job->decisions, person, task, DECIDE_MANUAL);
}

/* Whether a download is for this assignment, going by what the rest of the class put in it. */
static bool is_due_in(const marking *job, const assignment *task, const char *origin)
{
    bool has_other_work = false;
    EACH (student, person, job->everyone->students)
        EACH (assignment, each, job->tasks) {
            const json_t *work = json_object_get(person->work, each->id);
            if (!text_is(work, "origin", origin) ||
                !get_text(json_object_get(work, "result"), "file"))
                continue;
            if (each == task)
                return true;
            has_other_work = true;
        }
    return job->tasks_were_named && !has_other_work;
}

static handed_file *zip_that_may_hold(const marking *job, const student *person,
                                      const assignment *task)
{
    EACH (handed_file, file, person->files)
        if (handed_is_archive(file) && is_due_in(job, task, file->origin))
            return file;
    return NULL;
}

/* Two kinds of student get a result without a file: one whose own zip may hold it, and one to whom
 * the instructor gives points all the same. Neither loses a file that an earlier download had. */
static void mark_absence(marking *job, student *person, const assignment *task)
{
    const json_t *earlier = json_object_get(person->earlier, task->id);
    if (student_result(person, task) || get_text(json_object_get(earlier, "result"), "file"))
        return;
    handed_file *zip = zip_that_may_hold(job, person, task);
    if (!zip && !is_decided(job, person, task))
        return;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    if (zip)
        g_ptr_array_add(files, zip);
    g_autoptr(submission) work = submission_choose(task, files, NULL);
    record(job, person, work, zip);
}

static void list_ungraded(const marking *job, const student *person)
{
    EACH (handed_file, file, person->files) {
        if (file->accounted_for)
            continue;
        const char *why = file->refusal             ? file->refusal
                          : handed_is_archive(file) ? "is an archive, and was not opened"
                                                    : "is not a name that any assignment asks for";
        strings_add(person->ungraded, "%s %s", file->shown, why);
    }
    EACH (char, line, person->ungraded)
        strings_add(job->everyone->unassigned, "%s: %s", person->id, line);
}

void marking_run(marking *job)
{
    GThreadPool *pool = g_thread_pool_new(mark_student, job, (int)job->jobs, TRUE, NULL);
    EACH (student, person, job->everyone->students)
        g_thread_pool_push(pool, person, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    EACH (student, person, job->everyone->students) {
        EACH (assignment, task, job->tasks)
            mark_absence(job, person, task);
        list_ungraded(job, person);
    }
}
