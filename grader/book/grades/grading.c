#include "book/grades/grading.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/time.h"
#include "book/grades/attempts.h"
#include "book/store/book_settings.h"
#include "book/store/decisions_in_force.h"
#include "score/grade.h"
#include "score/verification.h"
#include "submission/choose_files.h"
#include "toolchain/support_code.h"
#include "toolchain/toolchain.h"

#include <string.h>

static const char *tools_hash(void)
{
    static char *hash;
    if (hash)
        return hash;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_autofree char *grader = sandbox_own_path();
    files_digest(checksum, grader);
    g_checksum_update(checksum, (const guchar *)toolchain_version(), -1);
    return hash = g_strdup(g_checksum_get_string(checksum));
}

static char *key_for(const edition *outline, const char *tools, const attempt *made)
{
    g_autofree char *files = attempt_digest(made);
    g_autofree char *all = g_strjoin(" ", outline->id, outline->cases, tools, files, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

char *grading_build_path(const term *state, const homework *due, const attempt *made)
{
    g_autofree char *key = key_for(due->current, tools_hash(), made);
    g_autofree char *folder = book_path(state->book, "cache");
    files_make_folder(folder);
    return files_join(folder, key);
}

static bool is_current(const homework *due)
{
    return due->current && due->in_force && !strcmp(due->current->cases, due->in_force->cases) &&
           !strcmp(tools_hash(), due->in_force->tools);
}

static void add_edition(term *state, homework *due, int last_delivery)
{
    if (is_current(due) && due->in_force->last_delivery == last_delivery)
        return;
    edition *added = record_copy(&edition_shape, due->current);
    added->tools = g_strdup(tools_hash());
    added->last_delivery = last_delivery;
    book_append(state->book, LOG_EDITIONS, added);
    due->in_force = added;
}

/* What the book holds for one assignment, and how that bears on this run. */
typedef struct {
    bool has_attempts, in_downloads, has_new_work, has_decisions, needed_by_decision;
} survey;

static survey take_survey(const term *state, const homework *due)
{
    survey found = {0};
    int last = due->in_force ? due->in_force->last_delivery : 0;
    EACH (student, person, state->students) {
        const grade *standing = term_grade(person, due);
        found.has_attempts |= standing->attempts->len > 0;
        found.in_downloads |= standing->in_downloads;
        found.has_new_work |= standing->newest_delivery > last;
        found.has_decisions |= standing->decisions->len > 0;
        const decision *pin = decisions_find(standing->decisions, DECIDE_ATTEMPT);
        EACH (attempt, made, standing->attempts)
            found.needed_by_decision |= made->from->stamp.id > last && standing->steered &&
                                        (made->by_choice || made->accepted ||
                                         (pin && pin->delivery == made->from->stamp.id));
    }
    return found;
}

/* Returns whether the assignment can be graded, and otherwise tells the instructor why not. */
static bool make_ready(term *state, homework *due)
{
    if (due->task && support_try_prepare(due->task) &&
        (is_current(due) || proof_of_reference(due->task)))
        return true;
    if (!due->failed && due->task)
        complain("%s was not graded: %s", due->id, due->task->problem);
    else if (!due->failed)
        complain("%s was not graded: give --course, with the folder that has it", due->id);
    due->failed = state->troubled = true;
    return false;
}

static void set_reveal(term *state, homework *due, answer reveal)
{
    g_autofree char *name = g_strconcat("reveal ", due->id, NULL);
    if (reveal)
        book_remember(state->book, name, reveal == ANSWER_YES ? "yes" : NULL);
    bool is_open = time_instant(MAX(due->policy.due, due->policy.cutoff)) > time_now();
    due->revealed = book_recall(state->book, name) && !is_open;
    if (reveal == ANSWER_YES && is_open)
        strings_add(
            state->notices,
            "%s is still open, so its hidden cases are shown only by the first run after that.",
            due->id);
    else if (reveal)
        strings_add(state->notices, "Feedback for %s now %s the hidden cases that fail.", due->id,
                    due->revealed ? "shows" : "leaves out");
}

static bool is_asked_for(const homework *due, const survey *found, const grading *run, bool any_new)
{
    if (run->has_names)
        return due->named;
    if (!run->has_downloads)
        return found->has_attempts && due->task;
    /* --reveal with a download that brings nothing new can only mean what is in it. */
    return found->in_downloads && (found->has_new_work || (run->reveal && !any_new));
}

static bool gave_unknown_source(const term *state)
{
    EACH (delivery, handed, book_log(state->book, LOG_DELIVERIES))
        EACH (submitted_file, file, handed->files)
            if (handed->given && !file->claimed && g_str_has_suffix(file->name, ".c"))
                return true;
    return false;
}

void grading_cover(term *state, const grading *run)
{
    g_autofree survey *surveys = g_new(survey, state->homeworks->len);
    bool any_new = false;
    EACH (homework, due, state->homeworks) {
        surveys[due->index] = take_survey(state, due);
        any_new |= surveys[due->index].in_downloads && surveys[due->index].has_new_work;
    }
    EACH (homework, due, state->homeworks) {
        const survey *found = &surveys[due->index];
        bool asked = is_asked_for(due, found, run, any_new);
        /* A mark from the page must change nobody else's grade. */
        bool changed = !run->has_names && !state->only_decides && found->has_attempts &&
                       due->task && due->in_force &&
                       (!due->current || strcmp(due->current->cases, due->in_force->cases) != 0);
        due->covered = (asked || changed || found->needed_by_decision) && make_ready(state, due);
        if (due->covered)
            add_edition(state, due, (int)book_log(state->book, LOG_DELIVERIES)->len);
        else if (found->has_decisions && !due->in_force && due->current)
            add_edition(state, due, 0);
        set_reveal(state, due, asked ? run->reveal : ANSWER_UNKNOWN);
        if (due->task)
            assignment_load_cases(due->task);
        if (due->task && due->task->problem && !due->failed)
            complain("%s cannot be graded yet: %s", due->id, due->task->problem);
        /* An unclaimed C file may be for this assignment, whose manifest cannot be read. */
        state->troubled |=
            due->task && !due->outline && !run->has_names && gave_unknown_source(state);
    }
}

typedef struct {
    const homework *due;
    const student *owner;
    attempt made; /* with one of its readings as `graded` */
    char *key;
} job;

typedef struct {
    term *state;
    const grading *run;
    GMutex lock;
    guint done, total;
} queue;

static void free_job(void *item)
{
    g_free(((job *)item)->key);
    g_free(item);
}

/* Whether the attempt was withdrawn after a run had failed to grade it. That is how an instructor
 * gets past work that stops a run. Other withdrawn work is still graded, so that it has a verdict
 * should the decision be revoked. */
static bool is_given_up(term *state, const grade *standing, const attempt *made)
{
    const decision *own = decisions_find(standing->decisions, DECIDE_WITHDRAW);
    const decision *whole = decisions_find(standing->owner->decisions, DECIDE_WITHDRAW);
    int withdrawn = MAX(own ? own->stamp.run : 0, whole ? whole->stamp.run : 0);
    bool was_tried = false;
    EACH (edition, each, book_log(state->book, LOG_EDITIONS)) {
        if (each->stamp.run >= withdrawn || strcmp(each->id, standing->due->id) != 0 ||
            each->last_delivery < made->from->stamp.id)
            continue;
        g_autofree char *key = key_for(each, each->tools, made);
        g_autoptr(result) verdict = book_read_verdict(state->book, key);
        if (verdict)
            return false;
        was_tried = true;
    }
    return was_tried;
}

static const result *find_verdict(term *state, const char *key)
{
    result *verdict = g_hash_table_lookup(state->verdicts, key);
    if (!verdict && (verdict = book_read_verdict(state->book, key)))
        g_hash_table_insert(state->verdicts, g_strdup(key), verdict);
    return verdict;
}

/* Of an attempt's readings, the first that earns most counts. Returns whether all are graded. */
static bool recall_attempt(term *state, const grade *standing, attempt *made, GHashTable *lacking)
{
    const edition *outline = standing->due->in_force;
    bool is_whole = true;
    made->verdict = NULL;
    EACH (GPtrArray, files, made->readings) {
        attempt reading = *made;
        reading.graded = files;
        g_autofree char *key = key_for(outline, outline->tools, &reading);
        reading.verdict = find_verdict(state, key);
        if (reading.verdict && (!made->verdict || reading.verdict->score > made->verdict->score))
            *made = reading;
        if (reading.verdict || is_given_up(state, standing, &reading))
            continue;
        is_whole = false;
        if (lacking && !g_hash_table_contains(lacking, key)) {
            job next = {standing->due, standing->owner, reading, g_steal_pointer(&key)};
            g_hash_table_insert(lacking, next.key, g_memdup2(&next, sizeof next));
        }
    }
    return is_whole;
}

/* Gives an assignment's attempts their stored verdicts. Adds a job to `lacking`, which may be NULL,
 * for each verdict that is missing. Returns whether any is missing. */
static bool recall(term *state, const homework *due, GHashTable *lacking)
{
    bool any = false;
    EACH (student, person, state->students)
        EACH (attempt, made, term_grade(person, due)->attempts)
            if (made->sourceless)
                made->verdict = made->sourceless->inherited;
            else
                any |= !recall_attempt(state, term_grade(person, due), made, lacking);
    return any;
}

static int by_student(const void *left, const void *right)
{
    const job *one = left;
    const job *other = right;
    return one->due != other->due ? (int)one->due->index - (int)other->due->index
                                  : strcmp(one->owner->id, other->owner->id);
}

void grading_recall(term *state)
{
    EACH (homework, due, state->homeworks)
        recall(state, due, NULL);
}

submission *grading_submission(term *state, const assignment *task, const attempt *made,
                               GPtrArray *files)
{
    submitted_file *chosen = NULL;
    EACH (submitted_file, kept, made->graded) {
        submitted_file *file = record_copy(&submitted_shape, kept);
        file->bytes = kept->hash ? book_read_file(state->book, kept->hash) : NULL;
        g_ptr_array_add(files, file);
        chosen = kept == made->chosen ? file : chosen;
    }
    return submission_choose(task, files, chosen);
}

static void run_job(void *item, void *context)
{
    const job *next = item;
    queue *jobs = context;
    g_autoptr(GPtrArray) files = submitted_list_new();
    g_autoptr(submission) work =
        grading_submission(jobs->state, next->due->task, &next->made, files);
    work->label = g_strdup_printf("%s's %s", next->owner->id, next->due->id);
    g_autofree char *built = grading_build_path(jobs->state, next->due, &next->made);
    g_autoptr(result) verdict = grade_submission(work, built);
    book_keep_verdict(jobs->state->book, next->key, verdict);
    g_mutex_lock(&jobs->lock);
    jobs->run->progress(++jobs->done, jobs->total);
    g_mutex_unlock(&jobs->lock);
}

guint grading_run(term *state, const grading *run)
{
    g_autoptr(GHashTable) lacking = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_job);
    EACH (homework, due, state->homeworks) {
        if (!recall(state, due, NULL) || !make_ready(state, due))
            continue;
        /* Equal files must get equal scores, so a changed assignment is regraded for everyone. */
        if (!is_current(due))
            strings_add(state->notices,
                        "Regraded all of %s, since it has work to grade and has "
                        "changed, or the grader has.",
                        due->id);
        add_edition(state, due, due->in_force->last_delivery);
        recall(state, due, lacking);
    }
    book_commit(state->book);
    queue jobs = {state, run, .total = g_hash_table_size(lacking)};
    GThreadPool *pool = g_thread_pool_new(run_job, &jobs, (int)run->jobs, TRUE, NULL);
    g_autoptr(GList) in_order = g_list_sort(g_hash_table_get_values(lacking), by_student);
    for (GList *next = in_order; next; next = next->next)
        g_thread_pool_push(pool, next->data, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    book_commit(state->book);
    grading_recall(state);
    return jobs.total;
}
