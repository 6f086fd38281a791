#include "book/grades/attempts.h"

#include "book/grades/assignment_files.h"
#include "book/people/people_by_key.h"
#include "book/store/book_settings.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

enum { MOST_READINGS = 4 };

static bool has_no_new_file(const assignment_files *seen, const assignment_files *earlier)
{
    return (!*seen->code_digest || !strcmp(seen->code_digest, earlier->code_digest)) &&
           (!*seen->attachments_digest ||
            !strcmp(seen->attachments_digest, earlier->attachments_digest));
}

static bool adds_nothing_to(const assignment_files *seen, const assignment_files *earlier)
{
    return has_no_new_file(seen, earlier) &&
           (!seen->rank || !earlier->is->rank || seen->rank == earlier->is->rank ||
            !*seen->code_digest);
}

static const assignment_files *last_at_same_place(GPtrArray *all_seen, const assignment_files *seen)
{
    const assignment_files *last = NULL;
    EACH (assignment_files, earlier, all_seen)
        if (seen->from->place && g_strcmp0(earlier->from->place, seen->from->place) == 0)
            last = earlier;
    return last;
}

/* The earlier attempt that these files repeat, or NULL. A folder that changes back to what it once
 * held makes a new attempt. */
static attempt *find_held(GPtrArray *all_seen, const assignment_files *seen)
{
    const assignment_files *last = last_at_same_place(all_seen, seen);
    attempt *held = NULL;
    if (last && adds_nothing_to(seen, last))
        return last->is;
    EACH (assignment_files, earlier, all_seen) {
        if (!adds_nothing_to(seen, earlier))
            continue;
        if (last && g_strcmp0(earlier->from->place, seen->from->place) == 0)
            return NULL;
        held = earlier->is;
    }
    return held;
}

static attempt *find_sourceless(const grade *standing, const assignment_files *seen)
{
    EACH (attempt, earlier, standing->attempts) {
        const delivery *old = earlier->sourceless;
        if (old && !old->inherited->sha256 && g_strcmp0(old->origin, seen->from->origin) == 0)
            return earlier;
        EACH (submitted_file, file, seen->code)
            if (old && file->hash && g_strcmp0(old->inherited->sha256, file->hash) == 0)
                return earlier;
    }
    return NULL;
}

/* Whether `other` is known to be newer than the delivery. A service ranks work by a time or by a
 * number, and a time cannot be compared with a number. */
static bool comes_after(const attempt *other, const delivery *from, gint64 rank, bool is_old)
{
    if (rank && other->rank)
        return other->rank > rank && !other->from->time == !from->time;
    if (from->via == SERVICE_MOODLE && other->from->via == SERVICE_MOODLE && from->time)
        return other->from->time > from->time;
    return is_old && other->from->inherited;
}

/* The attempt goes last, unless it is known to be older than one that is held. */
static attempt *add_attempt(grade *standing, const delivery *from, gint64 rank, bool is_old)
{
    attempt *added = g_new(attempt, 1);
    *added =
        (attempt){.number = (int)standing->attempts->len + 1,
                  .from = from,
                  .dated = from,
                  .rank = rank,
                  .code = g_ptr_array_new(),
                  .attachments = g_ptr_array_new(),
                  .readings = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                  .graded = g_ptr_array_new()};
    g_ptr_array_add(added->readings, added->graded);
    guint at = 0;
    while (at < standing->attempts->len &&
           !comes_after(standing->attempts->pdata[at], from, rank, is_old))
        at++;
    g_ptr_array_insert(standing->attempts, (int)at, added);
    return added;
}

/* Whether format 1 had graded this code, and then replaced it. */
static bool was_superseded(const term *state, const assignment_files *seen)
{
    const char *hashes = book_recall(state->book, SUPERSEDED_FILES);
    const submitted_file *file = seen->code->len > 0 ? seen->code->pdata[0] : NULL;
    return hashes && file && file->hash && strstr(hashes, file->hash);
}

/* Whether the files came in a download for another assignment, and so change no grade unless a
 * decision has chosen one. New files of this sort are noted in `misplaced`. */
static bool is_misplaced(grade *standing, GPtrArray *all_seen, const assignment_files *seen)
{
    if (seen->from->is_on_trust || seen->by_choice || seen->accepted ||
        !delivery_is_for_another(seen->from, standing->due->id))
        return false;
    bool is_known = false;
    EACH (assignment_files, earlier, all_seen)
        is_known |= has_no_new_file(seen, earlier);
    if (!is_known)
        standing->misplaced = standing->once_misplaced = seen->from;
    return true;
}

/* A download may show an attempt as on time, or give its time, where an earlier one did not. */
static void redate(attempt *held, const assignment_files *seen)
{
    const delivery *now = seen->from;
    if (now->via == held->dated->via && now->via != SERVICE_MOODLE &&
        ((held->dated->late && !now->late && seen->rank == held->rank) ||
         (!held->dated->time && now->time)))
        held->dated = now;
}

static void take_files(const term *state, grade *standing, GPtrArray *all_seen,
                       assignment_files *seen, bool waits)
{
    seen->is = find_held(all_seen, seen);
    if (seen->is)
        redate(seen->is, seen);
    else
        standing->misplaced = NULL;
    if (!seen->is && waits) {
        standing->waiting = seen->from;
        assignment_files_free(seen);
        return;
    }
    if (!seen->is) {
        const assignment_files *last = last_at_same_place(all_seen, seen);
        seen->is = find_sourceless(standing, seen);
        seen->is = seen->is
                       ? seen->is
                       : add_attempt(standing, seen->from, seen->rank, was_superseded(state, seen));
        seen->is->sourceless = NULL;
        standing->newest_delivery = seen->from->stamp.id;
        g_ptr_array_extend(seen->is->attachments, seen->attachments, NULL, NULL);
        /* A diagram added to a folder does not hand in the code beside it again. */
        if (!last || strcmp(last->code_digest, seen->code_digest) != 0) {
            g_ptr_array_extend(seen->is->code, seen->code, NULL, NULL);
            seen->is->chosen = seen->chosen;
        }
    }
    if (!seen->is->rank && !waits)
        seen->is->rank = seen->rank;
    seen->is->accepted = seen->accepted && !waits ? seen->accepted : seen->is->accepted;
    seen->is->by_choice |= seen->by_choice && !waits;
    g_ptr_array_add(all_seen, seen);
}

static bool supplies(const attempt *made, const char *wanted, bool is_first)
{
    EACH (submitted_file, file, made->code)
        if (submitted_matches(file, wanted) || submitted_misnames(file, wanted))
            return true;
    return is_first && made->chosen;
}

static bool has_namesake(GPtrArray *files, const submitted_file *file)
{
    EACH (submitted_file, other, files)
        if (strcmp(other->name, file->name) == 0)
            return true;
    return false;
}

/* Adds the older files that no file of the same name has replaced. */
static void lay_over(GPtrArray *files, GPtrArray *older, bool with_code)
{
    EACH (submitted_file, file, older)
        if ((with_code || !text_matches("\\.[ch]$", file->name)) && !has_namesake(files, file))
            g_ptr_array_add(files, file);
}

static void add_reading(attempt *made, GPtrArray *older, bool with_code)
{
    g_autoptr(GPtrArray) files = g_ptr_array_copy(made->code, NULL, NULL);
    lay_over(files, older, with_code);
    g_autofree char *digest = assignment_files_digest(files, true);
    EACH (GPtrArray, known, made->readings) {
        g_autofree char *theirs = assignment_files_digest(known, true);
        if (strcmp(digest, theirs) == 0)
            return;
    }
    if (made->readings->len < MOST_READINGS)
        g_ptr_array_add(made->readings, g_steal_pointer(&files));
}

/* Where students name their own files, an upload may be the whole program, or may only mend or add
 * some files. Each possibility is a reading, and the likeliest comes first. A folder always holds
 * the whole program, so it has one reading. */
static void add_readings(attempt *made, const attempt *before)
{
    bool only_mends = !made->from->place;
    EACH (submitted_file, file, made->code)
        only_mends &= has_namesake(before->graded, file);
    lay_over(made->graded, before->graded, only_mends);
    if (made->from->place)
        return;
    if (made->code->len > 0)
        add_reading(made, before->graded, false);
    EACH (GPtrArray, older, before->readings)
        add_reading(made, older, true);
}

/* Fills in the files that an attempt lacks, each from the newest earlier attempt that has it. */
static void complete(term *state, const edition *outline, attempt *made, const attempt *before)
{
    g_ptr_array_extend(made->graded, made->code, NULL, NULL);
    if (!before || made->sourceless)
        return;
    made->dated = made->code->len > 0 ? made->dated : before->dated;
    EACH (char, wanted, outline->wanted) {
        bool is_first = wanted == outline->wanted->pdata[0];
        if (supplies(made, wanted, is_first))
            continue;
        made->sourceless = before->sourceless;
        made->chosen = is_first ? before->chosen : made->chosen;
        made->by_choice |= is_first && before->by_choice;
        EACH (submitted_file, file, before->graded)
            if (submitted_matches(file, wanted) || submitted_misnames(file, wanted) ||
                (is_first && file == before->chosen))
                g_ptr_array_add(made->graded, file);
    }
    if (strings_contain(outline->wanted, "*") || strings_contain(outline->wanted, "*.h"))
        add_readings(made, before);
    EACH (GPtrArray, files, made->readings)
        assignment_files_add_includes(state, outline, files, made->code, before->graded);
}

static void derive_from(term *state, student *person, const delivery *handed, GPtrArray *histories,
                        bool with_waiting)
{
    g_autoptr(GPtrArray) all_seen = g_ptr_array_new();
    EACH (submitted_file, file, handed->files)
        file->claimed = false;
    EACH (grade, standing, person->grades) {
        g_ptr_array_add(all_seen, assignment_files_new(state, standing, handed));
        assignment_files_claim(all_seen->pdata[standing->due->index]);
    }
    EACH (grade, standing, person->grades)
        assignment_files_add_lone_headers(state, standing, all_seen->pdata[standing->due->index]);
    EACH (grade, standing, person->grades) {
        const homework *due = standing->due;
        assignment_files *seen = all_seen->pdata[due->index];
        bool is_covered = due->in_force && handed->stamp.id <= due->in_force->last_delivery;
        if (handed->inherited && strcmp(handed->inherited->assignment, due->id) == 0)
            add_attempt(standing, handed, handed->rank, false)->sourceless = handed;
        standing->sent_starter |= seen->has_starter && handed->given;
        GPtrArray *history = histories->pdata[due->index];
        if (!assignment_files_claim(seen) || is_misplaced(standing, history, seen)) {
            assignment_files_free(seen);
            continue;
        }
        standing->in_downloads |= handed->given;
        take_files(state, standing, history, seen, !is_covered && !with_waiting);
    }
}

static char *digest_bytes(GPtrArray *files)
{
    g_autoptr(GPtrArray) hashes = strings_new();
    EACH (submitted_file, file, files)
        strings_add(hashes, "%s", file->hash ? file->hash : file->shown);
    strings_sort(hashes);
    g_autofree char *all = strings_join(hashes, " ");
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return g_strndup(hash, 16);
}

static void date_from_first_coming(const grade *standing, attempt *made)
{
    for (guint i = 0; made->graded->len > 0 && standing->attempts->pdata[i] != made; i++) {
        const attempt *earlier = standing->attempts->pdata[i];
        if (strcmp(earlier->work, made->work) == 0 && !(earlier->dated->late && !made->dated->late))
            made->dated = earlier->dated;
    }
}

/* A group is the students whose newest attempt is the same work, under the same name. */
static void find_groups(term *state, const homework *due)
{
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    EACH (student, person, state->students) {
        grade *standing = term_grade(person, due);
        const attempt *newest =
            standing->attempts->len ? standing->attempts->pdata[standing->attempts->len - 1] : NULL;
        if (!newest || !newest->from->group)
            continue;
        g_autofree char *key = g_strconcat(newest->work, newest->from->group, NULL);
        if (!g_hash_table_contains(groups, key))
            g_hash_table_insert(groups, g_strdup(key), g_ptr_array_new());
        standing->group = g_ptr_array_ref(g_hash_table_lookup(groups, key));
        g_ptr_array_add(standing->group, standing);
    }
}

static void derive(term *state, student *person, bool with_waiting)
{
    g_autoptr(GPtrArray) histories =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    while (histories->len < person->grades->len)
        g_ptr_array_add(histories, g_ptr_array_new_with_free_func(assignment_files_free));
    EACH (delivery, handed, person->deliveries)
        derive_from(state, person, handed, histories, with_waiting);
    EACH (grade, standing, person->grades) {
        const attempt *before = NULL;
        EACH (attempt, made, standing->attempts) {
            complete(state, standing->due->outline, made, before);
            made->work = digest_bytes(made->graded);
            date_from_first_coming(standing, made);
            before = made;
        }
    }
}

void attempts_gather(term *state, bool with_waiting)
{
    EACH (homework, due, state->homeworks)
        due->outline =
            due->current && (with_waiting || !due->in_force) ? due->current : due->in_force;
    people_resolve(state);
    decisions_resolve(state);
    EACH (student, person, state->students)
        derive(state, person, with_waiting);
    EACH (homework, due, state->homeworks)
        find_groups(state, due);
}

bool attempts_in(term *state, const grade *standing, const delivery *handed)
{
    assignment_files *seen = assignment_files_new(state, standing, handed);
    bool found = seen->code->len + seen->attachments->len > 0;
    assignment_files_free(seen);
    return found;
}

char *attempt_digest(const attempt *made)
{
    g_autofree char *files = assignment_files_digest(made->graded, true);
    const delivery *old = made->sourceless;
    g_autofree char *all = g_strconcat(files, "\n", made->chosen ? made->chosen->shown : "",
                                       old ? old->library : NULL, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}
