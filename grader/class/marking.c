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

static void record(marking *job, student *person, const submission *work)
{
    g_autofree char *key = marking_key(work);
    json_t *result = store_read(key, false);
    g_atomic_int_inc(result ? &job->cached : &job->graded);
    if (!result) {
        g_autofree char *library = store_path(key, ".so");
        result = grade_submission(work, library);
        store_write(key, result);
    }
    const handed_file *file = work->file;
    EACH (handed_file, each, person->files)
        file = file ? file : each;
    if (work->file && work->file->late)
        json_object_set_new(result, "late", json_true());
    json_t *entry = json_pack("{ss so}", "key", key, "result", result);
    set_text(entry, "origin", file ? file->origin : NULL);
    json_object_set_new(person->work, work->task->id, entry);
}

static void mark_student(void *item, void *context)
{
    student *person = item;
    marking *job = context;
    /* Every assignment looks, so that its files are accounted for even when it is not graded. */
    EACH (assignment, task, course_assignments()) {
        const decision *chosen = overrides_find(job->decisions, person, task, DECIDE_FILE);
        g_autoptr(submission) work =
            submission_choose(task, person->files, chosen ? chosen->file : NULL);
        if (work->handed_in && g_ptr_array_find(job->tasks, task, NULL))
            record(job, person, work);
    }
    g_mutex_lock(&lock);
    job->progress(++students_done, job->everyone->students->len);
    g_mutex_unlock(&lock);
}

static bool is_decided(const marking *job, const student *person, const assignment *task)
{
    return overrides_find(job->decisions, person, task, DECIDE_SCORE) ||
           overrides_find(job->decisions, person, task, DECIDE_MANUAL);
}

/* Two kinds of student get a result without a file: one whose own zip may hold it, and one to whom
 * the instructor gives points all the same. */
static void mark_absences(marking *job, const assignment *task)
{
    bool is_due = job->tasks_were_named || class_has_results(job->everyone, task);
    EACH (student, person, job->everyone->students) {
        if (student_result(person, task) || json_object_get(person->earlier, task->id))
            continue;
        g_autoptr(submission) work = submission_choose(task, person->files, NULL);
        bool zipped = work->problem && work->problem->why == CAUSE_BAD_FILE;
        if ((zipped && is_due) || is_decided(job, person, task))
            record(job, person, work);
    }
}

static void list_unassigned(const marking *job, const student *person)
{
    EACH (handed_file, file, person->files) {
        if (file->accounted_for)
            continue;
        const char *why = file->refusal             ? file->refusal
                          : handed_is_archive(file) ? "is the student's own zip, and was not opened"
                                                    : "is not a file that any assignment asks for";
        strings_add(job->everyone->unassigned, "%s: %s %s", person->id, file->shown, why);
    }
}

void marking_run(marking *job)
{
    GThreadPool *pool = g_thread_pool_new(mark_student, job, (int)job->jobs, TRUE, NULL);
    EACH (student, person, job->everyone->students)
        g_thread_pool_push(pool, person, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    EACH (assignment, task, job->tasks)
        mark_absences(job, task);
    EACH (student, person, job->everyone->students)
        list_unassigned(job, person);
}
