#include "explain/fault_values_and_calls.h"

#include "explain/leads_to_wrong_step.h"
#include "explain/value_display.h"
#include "explain/wrong_value_origin.h"

enum { MOST_VALUES = 6, LEAST_ENDLESS_TURNS = 200 };

#define MOMENT(run, index) ((const moment *)(run)->moments->pdata[index])

/* Adds a sentence on what happened. It goes before "To see it", the part on how to repeat the
 * run. */
static G_GNUC_PRINTF(2, 3) void tell(finding *found, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *how = g_strrstr(found->message->str, "\nTo see it");
    g_string_insert(found->message, how ? how - found->message->str : -1, sentence);
}

static void add_calls(const workspace *space, const moment *now, finding *found)
{
    for (guint i = now->calls->len; i-- > 1;) {
        const traced_step *at = CALL(now, i)->at;
        g_autoptr(finding) place = workspace_place(space, at->place->file, at->place->line);
        g_autofree char *function = text_brief(at->function->sign->text, 80);
        g_ptr_array_add(found->calls,
                        record_copy(&call_shape, &(call_line){function, place->file, place->line}));
    }
}

static void add_values(const moment *now, const node *part, finding *found)
{
    g_autoptr(GPtrArray) told = g_ptr_array_new();
    for (const token *next = part->first; next <= part->last && told->len < MOST_VALUES; next++) {
        value_place place =
            place_of_variable(next->declares ? NULL : moment_variable(now, next->means));
        if (!place.form || g_ptr_array_find(told, next->means, NULL))
            continue;
        g_ptr_array_add(told, next->means);
        g_autofree char *name = text_brief(next->text, 80);
        g_autofree char *value = value_in_brief(now, place);
        g_ptr_array_add(found->values, record_copy(&value_shape, &(named_value){name, value}));
    }
}

static void move_to(const workspace *space, const token *place, finding *found)
{
    text_set(&found->file, place->file);
    text_set(&found->code, NULL);
    found->line = place->line;
    workspace_quote(space, found);
}

static bool is_unchanged(const moment *before, const moment *now, guint64 start, guint64 size)
{
    const guchar *then = moment_bytes(before, start, size);
    const guchar *bytes = moment_bytes(now, start, size);
    return before->number + 1 == now->number && then && bytes && memcmp(then, bytes, size) == 0;
}

static int unchanged_since(const recording *run, int index, guint64 start, guint64 size)
{
    while (index > 0 && is_unchanged(MOMENT(run, index - 1), MOMENT(run, index), start, size))
        index--;
    return index;
}

/* Of the loops that are under way, the one that has gone round most often. NULL if none has gone
 * far. */
static const live_variable *find_endless(const moment *now, guint *call)
{
    const live_variable *endless = NULL;
    gint64 most = LEAST_ENDLESS_TURNS;
    for (guint i = 1; i < now->calls->len; i++)
        for (guint j = 0; j < CALL(now, i)->variables->len; j++) {
            const live_variable *each = VARIABLE(CALL(now, i), j);
            const guchar *bytes =
                each->is->loop ? moment_bytes(now, each->start, sizeof most) : NULL;
            gint64 turns = 0;
            if (bytes)
                memcpy(&turns, bytes, sizeof turns);
            endless = turns > most ? each : endless;
            *call = turns > most ? i : *call;
            most = MAX(most, turns);
        }
    return endless;
}

/* The last moment before `index` at which the loop tests its condition, or -1. */
static int last_turn(const recording *run, int index, const node *loop, guint level)
{
    for (; index >= 0; index--) {
        const live_call *call = moment_call(MOMENT(run, index));
        if (call->level == level && call->at->kind == STEP_TURN &&
            call->at->part == loop->part[loop->part[0] ? 0 : 2])
            break;
    }
    return index;
}

static void say_what_stays(const recording *run, int turn, const node *loop, finding *found)
{
    const moment *now = MOMENT(run, turn);
    int oldest = turn;
    while (oldest > 0 && MOMENT(run, oldest - 1)->number + 1 == MOMENT(run, oldest)->number)
        oldest--;
    bool has_whole_turn = last_turn(run, turn - 1, loop, moment_call(now)->level) >= oldest;
    g_autoptr(GPtrArray) names = strings_new();
    bool any_changes = false;
    const traced_step *set = NULL;
    for (const token *next = loop->part[0]->first; next <= loop->part[0]->last; next++) {
        value_place place = place_of_variable(moment_variable(now, next->means));
        g_autoptr(shown_value) value = place.form ? value_read(now, place, NULL) : NULL;
        g_autofree char *name = g_strdup_printf("`%.80s`", next->text);
        bool stays = value && has_whole_turn &&
                     unchanged_since(run, turn, value->start, value->size) == oldest;
        any_changes |= value && !stays;
        set = stays ? recording_site(run, value->writer) : set;
        if (stays && !strings_contain(names, name))
            strings_add(names, "%s", name);
    }
    g_autofree char *all = strings_join(names, " and ");
    g_autofree char *safe = text_safe(all);
    if (names->len == 0 || any_changes)
        return;
    tell(found, "\nIn its last turns, %s did not change.", safe);
    bool is_set_before =
        set && set->function == moment_call(now)->at->function && set->place < loop->first;
    if (names->len == 1 && is_set_before)
        tell(found,
             " It was last set on line %d, before the loop. Should the loop read it again, or "
             "change it?",
             set->place->line);
}

/* Returns the moment of the endless loop's last turn, or -1 if there is no such loop. */
static int tell_of_loop(const workspace *space, const recording *run, int focus, finding *found)
{
    guint call = 0;
    const live_variable *endless = find_endless(MOMENT(run, focus), &call);
    if (!endless)
        return -1;
    const node *loop = endless->is->loop;
    int turn = last_turn(run, focus, loop, CALL(MOMENT(run, focus), call)->level);
    move_to(space, loop->sign, found);
    tell(found,
         "\nThe loop on line %d was still going round when it was stopped. When you run it "
         "yourself, Ctrl-C stops it.",
         found->line);
    if (turn >= 0)
        add_calls(space, MOMENT(run, turn), found);
    if (turn >= 0 && loop->part[0]) {
        say_what_stays(run, turn, loop, found);
        add_values(MOMENT(run, turn), loop->part[0], found);
    }
    return turn >= 0 ? turn : focus;
}

int fault_state_tell(const workspace *space, const recording *run, int focus, finding *found)
{
    const moment *now = MOMENT(run, focus);
    const traced_step *at = moment_call(now)->at;
    if (found->why == CAUSE_WRONG_OUTPUT || found->why == CAUSE_WRONG_RESULT) {
        const token *set = NULL;
        bool has_step = run->mark || !found->knows_first_wrong_byte;
        g_autofree char *origin =
            has_step ? wrong_value_origin(space, run, now, found, &set) : NULL;
        tell(found, "%s", origin ? origin : "");
        if (!found->is_of_wording)
            leads_find(run, has_step ? now->number : 0, origin, found);
        if (set && found->leads->len > 0)
            finding_lead(found, set->file, set->line)->signs |= SIGN_SET_THE_VALUE;
        return focus;
    }
    bool is_endless = found->why == CAUSE_TIMEOUT || found->why == CAUSE_OUTPUT_FLOOD;
    int turn = is_endless ? tell_of_loop(space, run, focus, found) : -1;
    if (turn >= 0)
        return turn;
    if (!found->line)
        move_to(space, at->place, found);
    /* Values are shown only if the step is on the finding's line, since a reader takes them to be
     * that line's. */
    bool is_there =
        at->part && at->part->first->line <= found->line && found->line <= at->part->last->line;
    if (is_there)
        add_values(now, at->part, found);
    if (is_there && (found->why == CAUSE_MEMORY_ERROR || found->why == CAUSE_CRASH))
        leads_find_for_fault(run, now->number, found);
    if (is_there || at->place->line == found->line)
        add_calls(space, now, found);
    return focus;
}
