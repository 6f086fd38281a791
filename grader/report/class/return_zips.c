#include "report/class/return_zips.h"

#include "book/export/columns.h"
#include "book/grades/counting_attempt.h"
#include "book/grades/grades.h"
#include "intake/service.h"
#include "report/class/class_results.h"
#include "report/class/similar_pairs.h"
#include "report/report.h"

#include <string.h>

/* Appends `start` and then `text`, as a C comment. The text is altered so that it cannot close a
 * block comment around it, or join the next line to this one with a backslash. */
static void append_comment(GString *out, const char *start, const char *text, size_t length)
{
    g_autoptr(GString) plain = g_string_new_len(text, (gssize)length);
    g_string_replace(plain, "*/", "* /", 0);
    g_string_append_printf(out, "%s%s%s", start, plain->str,
                           g_str_has_suffix(g_strchomp(plain->str), "\\") ? "." : "");
}

static void annotate(GString *out, const result *shown, const char *file, int line)
{
    EACH (check_result, check, shown->checks) {
        if (check->line == line && g_strcmp0(check->file, file) == 0)
            append_comment(out, "  // <-- FAIL: ", check->message, strcspn(check->message, "\n"));
        EACH (suspect_line, suspect, check->suspects)
            if (suspect->line == line && strcmp(suspect->file, file) == 0)
                append_comment(out, "  // <-- This line may need to change. ", suspect->why,
                               strlen(suspect->why));
    }
    EACH (suspect_line, comment, shown->comments)
        if (comment->line == line && strcmp(comment->file, file) == 0)
            append_comment(out, "  // <-- Your instructor says: ", comment->why,
                           strlen(comment->why));
}

static void append_file(GString *out, const term *state, const submitted_file *file,
                        const result *shown)
{
    g_autofree char *text = class_results_source(state, file);
    g_auto(GStrv) lines = text_lines(text);
    for (int i = 0; lines[i]; i++) {
        g_string_append(out, lines[i]);
        if (!g_str_has_suffix(lines[i], "\\"))
            annotate(out, shown, file->shown, i + 1);
        g_string_append_c(out, '\n');
    }
}

/* The other files and the report come last, so that the main file's lines keep their numbers. */
static char *as_source(const term *state, const grade *standing, const result *shown,
                       const char *report)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GPtrArray) files = class_results_files_that_count(standing);
    EACH (submitted_file, file, files)
        if (g_strcmp0(file->shown, shown->file) == 0)
            append_file(out, state, file, shown);
    EACH (submitted_file, file, files)
        if (similar_pairs_reads(file) && g_strcmp0(file->shown, shown->file) != 0) {
            append_comment(out, "// ==== ", file->shown, strlen(file->shown));
            g_string_append(out, " ====\n");
            append_file(out, state, file, shown);
        }
    g_auto(GStrv) lines = text_lines(report);
    for (char **line = lines; *line; line++) {
        append_comment(out, **line ? "// " : "//", *line, strlen(*line));
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}

/* The name of the feedback file in the zip, or NULL. Moodle names a group's entry by a number that
 * is not a member's own. Only the grading worksheet has the members' numbers. */
static char *name_for(const term *state, const grade *standing, const delivery *handed)
{
    const enrolment *enrolled = standing->owner->enrolled;
    delivery addressed = *handed;
    if (handed->via == SERVICE_MOODLE && state->roster && !standing->owner->ever_enrolled)
        return NULL;
    if (handed->group && enrolled && columns_have_worksheet(state, standing->due))
        addressed.participant = enrolled->participant;
    return service_find(handed->via)->name_feedback(&addressed);
}

/* The students who were given one entry of a download. */
static char *members_of(const term *state, const delivery *shared)
{
    g_autoptr(GPtrArray) members = strings_new();
    EACH (delivery, handed, book_log(state->book, LOG_DELIVERIES))
        if (handed->stamp.run == shared->stamp.run && handed->group &&
            !strcmp(handed->group, shared->group) && !strings_contain(members, handed->student))
            strings_add(members, "%s", handed->student);
    strings_sort(members);
    return strings_join(members, "\n");
}

static bool is_from_same_group(const term *state, const delivery *one, const delivery *other)
{
    if (one == other || !one->group || !other->group)
        return one == other;
    g_autofree char *first = members_of(state, one);
    g_autofree char *second = members_of(state, other);
    return strcmp(first, second) == 0;
}

/* A copy of a member's standing with only the attempts of the group that handed in `newest`. Those
 * attempts are added to `attempts`. */
static grade groups_own(const term *state, const grade *standing, const delivery *newest,
                        GPtrArray *attempts)
{
    grade groups = *standing;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    groups.attempts = attempts;
    groups.counts = NULL;
    EACH (attempt, made, standing->attempts) {
        if (!is_from_same_group(state, made->from, newest))
            continue;
        g_ptr_array_add(attempts, made);
        g_ptr_array_extend(files, made->code, NULL, NULL);
        bool is_all_theirs = made->verdict;
        EACH (submitted_file, file, made->graded)
            is_all_theirs &= g_ptr_array_find(files, file, NULL);
        if (is_all_theirs && (!groups.counts || groups.counts != standing->counts))
            groups.counts = made;
    }
    return groups;
}

/* The names of the files that answer a group's entries. An entry that came before the roster had
 * groups is on record as its sender's alone, but the other members can read the answer all the
 * same. */
static GHashTable *names_for_groups(const term *state)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH (delivery, handed, book_log(state->book, LOG_DELIVERIES)) {
        const course_system *system = handed->group && handed->via && handed->via != SERVICE_MOODLE
                                          ? service_find(handed->via)
                                          : NULL;
        char *name = system && system->name_feedback ? system->name_feedback(handed) : NULL;
        if (name)
            g_hash_table_add(names, name);
    }
    return names;
}

GPtrArray *returns_gather(const term *state, const homework *due)
{
    GPtrArray *entries = strings_new();
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = names_for_groups(state);
    EACH (student, person, state->students) {
        const grade *standing = term_grade(person, due);
        /* Feedback is attached to the submission that the service has now, whichever attempt
         * counts. */
        const delivery *newest = NULL;
        EACH (attempt, made, standing->attempts)
            newest = made->from->via && !(newest && delivery_is_for_another(made->from, due->id))
                         ? made->from
                         : newest;
        const course_system *system = newest ? service_find(newest->via) : NULL;
        char *name = person->listed && (standing->counts || grade_past_cutoff(standing)) &&
                             system && system->name_feedback
                         ? name_for(state, standing, newest)
                         : NULL;
        if (!name || g_hash_table_contains(names, name)) {
            g_free(name);
            continue;
        }
        /* A whole group reads shared feedback, so it must hold no decision about one member. */
        bool is_shared =
            newest->group || person->may_be_group || g_hash_table_contains(shared, name);
        g_autoptr(GPtrArray) attempts = g_ptr_array_new();
        grade groups = is_shared ? groups_own(state, standing, newest, attempts) : *standing;
        if (is_shared && !groups.counts) {
            g_free(name);
            continue;
        }
        g_autoptr(result) bare = is_shared ? grade_groups_result(&groups) : NULL;
        if (bare)
            strings_add(bare->remarks,
                        "This is the score for the group. Your own grade, with any penalty or "
                        "other change, is in the gradebook.");
        g_autoptr(result) shown =
            result_for_student(bare ? bare : standing->final, grade_is_revealed(standing), false);
        char *report = report_text(shown, false);
        g_hash_table_add(names, name);
        g_ptr_array_add(entries, name);
        g_ptr_array_add(entries, system->shows_feedback_as_source
                                     ? as_source(state, &groups, shown, report)
                                     : g_strdup(report));
        g_free(report);
    }
    return entries;
}
