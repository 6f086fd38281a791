#include "book/grades/lateness.h"

#include "base/fatal.h"
#include "base/time.h"
#include "book/store/decisions_in_force.h"

enum { HOUR_MINUTES = 60, DAY_MINUTES = 24 * HOUR_MINUTES };

/* When an attempt came in, or 0. A `handed-in` decision dates the attempt that was newest when the
 * decision was made, and any later attempt from a plain folder, which has no time. */
static gint64 time_of(const grade *standing, const attempt *made)
{
    const decision *stated = decisions_find(standing->decisions, DECIDE_HANDED_IN);
    if (!stated)
        return delivery_instant(made->dated);
    const attempt *meant = standing->attempts->pdata[0];
    EACH (attempt, each, standing->attempts)
        meant = each->from->stamp.run <= stated->stamp.run ? each : meant;
    bool is_later = made->from->stamp.run > stated->stamp.run;
    return made->dated == meant->dated || (is_later && !made->dated->time && !made->dated->via)
               ? time_instant(time_parse(stated->value))
               : delivery_instant(made->dated);
}

static int units_begun(gint64 minutes, int unit)
{
    return minutes > 0 ? (int)((minutes + unit - 1) / unit) : 0;
}

/* `start` is the wall time that a length is added to. */
static void extend(deadline *found, GPtrArray *decisions, gint64 start, bool for_sets)
{
    EACH (decision, made, decisions) {
        if (made->kind != DECIDE_EXTEND || term_is_set(made->student) != for_sets)
            continue;
        gint64 length = time_parse_length(made->value);
        gint64 until = time_instant(!length ? time_parse(made->value) : start ? start + length : 0);
        /* "2 days" keeps the hour, and "36 hours" is no shorter when the clocks go forward. */
        until = length && start ? MAX(until, time_instant(start) + length) : until;
        found->is_extended = true;
        found->extension = until > found->due ? made : found->extension;
        found->due = MAX(found->due, until);
    }
}

static deadline own_deadline(const grade *standing)
{
    deadline found = {time_instant(standing->due->policy.due)};
    extend(&found, standing->inherited, standing->due->policy.due, true);
    gint64 with_the_class = time_on_wall(found.due);
    extend(&found, standing->inherited, with_the_class, false);
    extend(&found, standing->decisions, with_the_class, false);
    EACH (attempt, made, standing->attempts)
        if (time_instant(made->from->own_due) > found.due)
            found = (deadline){time_instant(made->from->own_due), found.is_extended};
    return found;
}

deadline lateness_deadline(const grade *standing)
{
    if (standing->is_unextended)
        return (deadline){time_instant(standing->due->policy.due)};
    deadline found = own_deadline(standing);
    for (guint i = 0; standing->group && i < standing->group->len; i++) {
        deadline theirs = own_deadline(standing->group->pdata[i]);
        found.is_extended |= theirs.is_extended;
        /* Another member's extension applies, but its reason is private to that member. */
        if (theirs.due > found.due)
            found = (deadline){theirs.due, found.is_extended};
    }
    return found;
}

bool lateness_is_closed(const grade *standing)
{
    const rules *policy = &standing->due->policy;
    gint64 last_minute =
        MAX(lateness_deadline(standing).due + 60L * policy->grace, time_instant(policy->cutoff));
    return last_minute + 60 <= time_now();
}

/* The earliest that an attempt can have come in. Work that is marked late with no time came no
 * sooner than the attempts before it. */
static gint64 earliest_time(const grade *standing, const attempt *made)
{
    gint64 earliest = time_of(standing, made);
    if (earliest || !made->dated->late)
        return earliest;
    EACH (attempt, before, standing->attempts) {
        if (before->dated == made->dated)
            break;
        earliest = MAX(earliest, time_of(standing, before));
    }
    return earliest;
}

double lateness_penalty(const grade *standing, const attempt *made, double max_score)
{
    return points_to_cents(lateness_of(standing, made).percent * max_score / 100);
}

char *lateness_format(gint64 instant)
{
    return time_format(time_on_wall(instant));
}

lateness lateness_of(const grade *standing, const attempt *made)
{
    const rules *policy = &standing->due->policy;
    deadline own = lateness_deadline(standing);
    lateness found = {time_of(standing, made), own.due};
    gint64 earliest = earliest_time(standing, made);
    gint64 minutes = earliest && found.due ? earliest / 60 - found.due / 60 : 0;
    minutes = minutes > policy->grace ? minutes : 0;
    /* Work that is marked late counts as a day late if its time or due date is unknown. With an
     * extension it does not, since the work may well be within that. */
    if (!(found.time && found.due) && made->dated->late && !own.is_extended)
        minutes = MAX(minutes, DAY_MINUTES);
    found.is_late = minutes > 0;
    found.is_past_cutoff = policy->cutoff && earliest / 60 > time_instant(policy->cutoff) / 60 &&
                           (found.is_late || !found.due);
    found.is_unknown = !found.time && made->dated->via && made->dated->via != SERVICE_CANVAS &&
                       (policy->cutoff || (found.due && policy->late_penalty > 0));
    if (policy->late_penalty > 0)
        found.free_days = MIN(standing->free_days, units_begun(minutes, DAY_MINUTES));
    found.units = units_begun(minutes - (gint64)found.free_days * DAY_MINUTES,
                              policy->is_hourly ? HOUR_MINUTES : DAY_MINUTES);
    found.percent = MIN(policy->late_penalty * found.units, 100);
    return found;
}

void lateness_explain(const grade *standing, double most, double penalty, GPtrArray *remarks)
{
    const rules *policy = &standing->due->policy;
    lateness found = lateness_of(standing, standing->counts);
    const char *unit = policy->is_hourly ? "hour" : "day";
    g_autofree char *time = lateness_format(found.time);
    g_autofree char *due = lateness_format(found.due);
    if (found.is_late && found.time && found.due)
        strings_add(
            remarks,
            "This work was handed in late: at %s, and it was due at %s. The time zone is %s.", time,
            due, time_zone_name());
    else if (found.is_late)
        strings_add(remarks, "This work was handed in late.");
    if (most > 0 && found.free_days > 0)
        strings_add(remarks, "It uses %d free late day%s, which leaves you %d.", found.free_days,
                    plural(found.free_days), standing->free_days - found.free_days);
    if (penalty > 0)
        strings_add(remarks, "The penalty for %d %s%s is %g point%s, at %g%% of %g for each.",
                    found.units, unit, plural(found.units), penalty, penalty == 1 ? "" : "s",
                    policy->late_penalty, most);
}

void lateness_require_due_dates(const term *state)
{
    EACH (student, person, state->students)
        EACH (grade, standing, person->grades)
            EACH (attempt, made, standing->attempts)
                if (standing->due->policy.late_penalty > 0 && !standing->due->policy.due &&
                    made->dated->time && !lateness_deadline(standing).due)
                    fatal("the policy's [%s] has a late_penalty and no due, so no work could be "
                          "late: give a --policy with its due date",
                          standing->due->id);
}
