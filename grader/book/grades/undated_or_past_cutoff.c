#include "book/grades/undated_or_past_cutoff.h"

#include "base/time.h"
#include "book/grades/attempts.h"
#include "book/grades/attention_item.h"
#include "book/grades/counting_attempt.h"
#include "book/grades/lateness.h"
#include "book/store/decisions_in_force.h"

#include <string.h>

void doubtful_times_list(term *state, const grade *standing)
{
    const attempt *newest = standing->attempts->pdata[standing->attempts->len - 1];
    g_autofree char *digest = attempt_digest(newest);
    if (attention_is_settled(standing, 0, false))
        return;
    if (standing->counts && lateness_of(standing, standing->counts).is_unknown)
        attention_add(state, standing->owner, standing->due, "no-time", digest,
                      "It is not known when this came in, so it has no penalty yet. %s with "
                      "handed-in, or dismiss this.",
                      standing->counts->dated->via == SERVICE_MOODLE
                          ? "Give the grading worksheet, say when"
                          : "Its date cannot be read, or could be either of two. Say when");
    deadline own = lateness_deadline(standing);
    g_autofree char *extended = own.extension ? lateness_format(own.due) : NULL;
    if (grade_past_cutoff(standing) && !decisions_find(standing->decisions, DECIDE_ATTEMPT))
        attention_add(state, standing->owner, standing->due, "past-cutoff", digest,
                      "Attempt %d came after the cutoff%s%s, and does not count. Decide on an "
                      "extension or an attempt, or dismiss this.",
                      newest->number, extended ? " and after their extension to " : "",
                      extended ? extended : "");
    const delivery *last = newest->from;
    EACH (delivery, handed, standing->owner->deliveries)
        last = handed->via == last->via && handed->participant == last->participant ? handed : last;
    g_autofree char *time = last->outdated_at ? time_format(last->outdated_at) : NULL;
    if (time && !decisions_find(standing->decisions, DECIDE_ATTEMPT))
        attention_add(state, standing->owner, standing->due, "newer-upload", time,
                      "Moodle's worksheet has an upload at %s, but nothing new has come from it. "
                      "Give a new download. If an "
                      "old version was uploaded again, decide on that attempt.",
                      time);
}

void doubtful_times_list_undated(term *state, const homework *due)
{
    g_autoptr(GPtrArray) undated = strings_new();
    bool is_timed = false;
    EACH (student, person, state->students) {
        const grade *standing = term_grade(person, due);
        if (!person->listed || !standing->counts || attention_is_settled(standing, 0, false))
            continue;
        lateness found = lateness_of(standing, standing->counts);
        is_timed |= found.time && found.percent > 0;
        if (found.time || due->policy.late_penalty <= 0)
            continue;
        /* An extension that was not given for this work says nothing of when it came. */
        bool is_taken_on_trust = standing->counts->dated->late &&
                                 decisions_find(person->decisions, DECIDE_EXTEND) &&
                                 !decisions_find(standing->decisions, DECIDE_EXTEND);
        if (found.is_late || is_taken_on_trust)
            strings_add(undated, "%s%s", person->id,
                        found.is_late ? "" : " (taken to be within their extension)");
    }
    g_autofree char *list = strings_join(undated, ", ");
    if (*list)
        attention_add(state, NULL, due, "how-late", list,
                      "Canvas does not say how late these are, so each counts as one day: %s. Give "
                      "any later time with handed-in. If none is later, dismiss this.",
                      list);
    if (is_timed && due->covered)
        strings_add(state->notices, "The late penalties for %s go by the time zone %s%s.", due->id,
                    time_zone_name(),
                    state->has_zone ? "" : ". For another, put timezone in the policy's [term]");
}
