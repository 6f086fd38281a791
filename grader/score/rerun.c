#include "score/rerun.h"

#include "course/kinds.h"
#include "explain/unset.h"

#include <string.h>

#define WARNED "used uninitialized|-Wreturn-"

static bool counts_differ(const tally *one, const tally *other)
{
    return memcmp(&one->clean, &other->clean, sizeof one->clean) != 0 ||
           memcmp(&one->tainted, &other->tainted, sizeof one->tainted) != 0;
}

static bool is_luck(const finding *found)
{
    return found && (found->why == CAUSE_MEMORY_ERROR || found->why == CAUSE_CRASH ||
                     found->why == CAUSE_MEMORY_LIMIT);
}

static const unset_lead *new_lead(const ledger *filled, const ledger *zeroed, int kind)
{
    const unset_lead *lead = &filled->leads[kind];
    return lead->event && !zeroed->leads[kind].event ? lead : NULL;
}

bool rerun_only_copies(const ledger *filled, const ledger *zeroed)
{
    bool any = false;
    EACH (tally, entry, filled->tallies)
        any |= entry->first && entry->first->is_filler;
    return any && !new_lead(filled, zeroed, LEAD_BYTE) && !new_lead(filled, zeroed, LEAD_WIDE);
}

finding *rerun_find_unset(const ledger *filled, const ledger *zeroed)
{
    const build *made = filled->made;
    const unset_lead *lead = new_lead(filled, zeroed, LEAD_WIDE);
    lead = lead ? lead : new_lead(filled, zeroed, LEAD_BYTE);
    const finding *symptom = NULL;
    bool marks_differ = false;
    EACH (tally, entry, filled->tallies) {
        const tally *other = ledger_tally(zeroed, entry->check);
        bool words_differ =
            entry->first &&
            (!other->first || !g_string_equal(entry->first->message, other->first->message));
        symptom = words_differ && (!symptom || is_luck(entry->first)) ? entry->first : symptom;
        marks_differ |= counts_differ(entry, other);
    }
    /* After a memory error, or at a limit of time, two builds may differ for other reasons. */
    const finding *fault = ledger_of_kind(zeroed, &clean_run_check)->first;
    bool is_repeatable = !is_luck(fault) && filled->timeouts + zeroed->timeouts == 0;
    if (!lead && !symptom && !marks_differ)
        return NULL;
    g_autofree char *warnings = unset_warnings(made);

    bool is_warned = text_matches(WARNED, warnings);
    bool shows_fill = symptom && unset_shows_in(symptom);
    bool is_proved =
        (lead && !is_luck(fault)) || (marks_differ && is_repeatable) ||
        (symptom && (is_warned || shows_fill) && !(fault && fault->why == CAUSE_MEMORY_ERROR));
    if (!is_proved)
        g_string_append(made->warnings, warnings);
    lead = lead ? lead : new_lead(filled, zeroed, LEAD_CRASH);
    return is_proved ? unset_explain(made, warnings, lead ? lead->program : NULL,
                                     lead ? lead->event : NULL, symptom)
                     : NULL;
}

void rerun_charge(ledger *marks, finding *unset)
{
    tally *clean = ledger_of_kind(marks, &clean_run_check);
    g_string_append(unset->message, "\nThe other checks were judged as if it had held 0.");
    g_clear_pointer(&clean->first, finding_free);
    ledger_charge(marks, clean, unset, false);
    clean->clean = (counts){0};
    ledger_end_case(marks);
}

/* Where a program hangs, only a lead, a warning or the pattern itself can prove anything. */
static bool has_evidence(const ledger *marks)
{
    bool any =
        marks->made->has_own_fill || marks->leads[LEAD_BYTE].event || marks->leads[LEAD_WIDE].event;
    bool has_failed = marks->failed->len > 0;
    EACH (tally, entry, marks->tallies) {
        has_failed |= entry->first && !entry->check->kind->judge;
        any |= entry->first && (entry->first->is_filler || unset_shows_in(entry->first));
    }
    g_autofree char *warnings = !any && marks->timeouts > 0 ? unset_warnings(marks->made) : NULL;
    return any || (has_failed && (!warnings || text_matches(WARNED, warnings)));
}

bool rerun_is_needed(const ledger *marks)
{
    return !marks->made->options.counts_lines && has_evidence(marks);
}
