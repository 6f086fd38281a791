/* One student's record, for an appeal. It says nothing about anyone else. */
#include "report/class/class_results.h"

#include "base/time.h"
#include "book/grades/grades.h"
#include "book/grades/lateness.h"
#include "book/people/people_by_key.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

static void append_attempt(GString *out, const grade *standing, const attempt *made)
{
    const delivery *from = made->from;
    g_string_append_printf(out, "    attempt %d, from %s\n", made->number,
                           from->origin ? from->origin : "an earlier run");
    lateness late = lateness_of(standing, made);
    g_autofree char *time =
        late.time && made->dated->stamp.id >= from->stamp.id ? lateness_format(late.time) : NULL;
    if (time)
        g_string_append_printf(out, "      handed in %s\n", time);
    if (late.is_late)
        g_string_append_printf(out, "      late, now counted as %d %s%s\n", late.units,
                               standing->due->policy.is_hourly ? "hour" : "day",
                               plural(late.units));
    if (late.free_days > 0)
        g_string_append_printf(out, "      after %d free late day%s\n", late.free_days,
                               plural(late.free_days));
    if (late.is_past_cutoff)
        g_string_append(out, "      after the cutoff\n");
    for (int part = 0; part < 2; part++)
        EACH (submitted_file, file, part ? made->attachments : made->code)
            g_string_append_printf(out, "      %s  %s%s\n", file->shown,
                                   file->hash ? "SHA-256 " : "",
                                   file->hash ? file->hash : file->refusal);
    if (made->sourceless)
        g_string_append(out, "      its source was never kept\n");
    if (made->sourceless && made->verdict->sha256)
        g_string_append_printf(out, "      %s  SHA-256 %s\n", made->verdict->file,
                               made->verdict->sha256);
    const check_result *failure = made->verdict ? result_first_failure(made->verdict) : NULL;
    if (made->verdict)
        g_string_append_printf(out, "      earns %g/%g%s%s%s\n", made->verdict->score,
                               made->verdict->max_score, failure ? ", " : "",
                               failure ? failure->cause : "",
                               made == standing->counts ? ", and counts" : "");
    else
        g_string_append(out, "      not yet graded\n");
}

static void append_decision(GString *out, const decision *made, GPtrArray *in_force)
{
    g_autofree char *reason = decision_explanation(made);
    g_string_append_printf(
        out, "    decision: %s%s%s %s%s%s%s\n      from %s",
        made->kind == DECIDE_SAME_AS ? made->student : "", made->kind == DECIDE_SAME_AS ? " " : "",
        decision_word(made), made->value ? made->value : "none (revoked)",
        made->value && !term_is_set(made->student) && !g_ptr_array_find(in_force, made, NULL)
            ? " (no longer in force)"
            : "",
        *reason ? ": " : "", reason, made->source);
    if (made->row)
        g_string_append_printf(out, ", row %d", made->row);
    g_string_append_printf(out, "%s%s\n", made->by ? ", by " : "", made->by ? made->by : "");
}

static void append_scores(GString *out, const grade *standing, int run)
{
    const char *before = "";
    EACH (score_entry, entry, standing->scores) {
        if (entry->stamp.run == run && strcmp(before, entry->cell) != 0)
            g_string_append_printf(out, "    score: %s -> %s (%s)\n", *before ? before : "nothing",
                                   *entry->cell ? entry->cell : "nothing", entry->why);
        before = entry->cell;
    }
}

/* `standing` is NULL for what concerns no one assignment. */
static void append_runs(GString *out, const term *state, const student *person,
                        const grade *standing)
{
    g_autoptr(GPtrArray) decisions = g_ptr_array_new();
    EACH (decision, made, book_log(state->book, LOG_DECISIONS))
        if ((term_student(state, made->student) == person ||
             (standing && g_ptr_array_find(standing->inherited, made, NULL))) &&
            !strcmp(made->assignment, standing ? standing->due->id : ""))
            g_ptr_array_add(decisions, made);
    EACH (run_entry, run, book_log(state->book, LOG_RUNS)) {
        g_autoptr(GString) events = g_string_new(NULL);
        for (guint i = 0; standing && i < standing->attempts->len; i++) {
            const attempt *made = standing->attempts->pdata[i];
            if (made->from->stamp.run == run->stamp.run)
                append_attempt(events, standing, made);
        }
        EACH (decision, made, decisions)
            if (made->stamp.run == run->stamp.run)
                append_decision(events, made, standing ? standing->decisions : person->decisions);
        if (standing)
            append_scores(events, standing, run->stamp.run);
        if (events->len > 0)
            g_string_append_printf(out, "  %s, by %s\n%s", run->when, run->who, events->str);
    }
}

char *class_results_history(const term *state, const student *person)
{
    GString *out = g_string_new(NULL);
    const char *name = term_name_beside_id(person);
    g_string_append_printf(out, "History of %s%s%s\n", person->id, name ? ", " : "",
                           name ? name : "");
    size_t empty = out->len;
    append_runs(out, state, person, NULL);
    EACH (grade, standing, person->grades) {
        g_autoptr(GString) events = g_string_new(NULL);
        append_runs(events, state, person, standing);
        if (standing->waiting)
            g_string_append_printf(events, "  Work from %s is kept, and not yet graded.\n",
                                   standing->waiting->origin);
        g_autofree char *cell = grade_cell(standing);
        if (events->len == 0)
            continue;
        g_string_append_printf(out, "\n%s %s: %s", standing->due->id, standing->due->outline->title,
                               *cell ? cell : "no grade");
        if (standing->final && !standing->final->excused)
            g_string_append_printf(out, "/%g", standing->final->max_score);
        g_string_append_printf(out, "\n%s", events->str);
        if (standing->final && standing->final->penalty > 0)
            g_string_append_printf(out, "  The score is after a late penalty of %g.\n",
                                   standing->final->penalty);
    }
    if (person->ungraded->len > 0)
        g_string_append(out, "\nKept, and in no grade:\n");
    EACH (char, line, person->ungraded)
        g_string_append_printf(out, "  %s\n", line);
    if (out->len == empty)
        g_string_append(out, "\nThe book has no work of theirs, and no decision.\n");
    return g_string_free(out, FALSE);
}
