#include "book/store/decisions_in_force.h"

#include <string.h>

bool decisions_clash(const decision *later, const decision *earlier)
{
    if (later->kind != earlier->kind || g_strcmp0(later->check, earlier->check) != 0)
        return false;
    if (later->revokes)
        return earlier->stamp.id == later->revokes;
    if (later->kind == DECIDE_COMMENT)
        return strcmp(later->reason, earlier->reason) == 0;
    /* Each item has a dismissal of its own, and each id a same-as. */
    if (later->kind == DECIDE_DISMISS)
        return g_strcmp0(later->value, earlier->value) == 0;
    return later->kind != DECIDE_SAME_AS || strcmp(later->student, earlier->student) == 0;
}

static void take_effect(GPtrArray *in_force, decision *made)
{
    made->since_run = made->stamp.run;
    for (guint i = in_force->len; i-- > 0;)
        if (decisions_clash(made, in_force->pdata[i]))
            made->since_run = ((decision *)g_ptr_array_remove_index(in_force, i))->since_run;
    if (made->value)
        g_ptr_array_add(in_force, made);
}

GPtrArray *decisions_same_as(const class_book *book)
{
    GPtrArray *in_force = g_ptr_array_new();
    EACH (decision, made, book_log(book, LOG_DECISIONS))
        if (made->kind == DECIDE_SAME_AS)
            take_effect(in_force, made);
    return in_force;
}

GPtrArray *decisions_list(const term *state, student *person, const char *assignment_id)
{
    const homework *due = *assignment_id ? term_homework(state, assignment_id) : NULL;
    return due ? term_grade(person, due)->decisions : person->decisions;
}

static void note_new_decision(const student *person, const decision *made)
{
    bool steers = made->kind == DECIDE_FILE || made->kind == DECIDE_ATTACH ||
                  made->kind == DECIDE_ATTEMPT || made->kind == DECIDE_WITHDRAW ||
                  made->kind == DECIDE_EXTEND || made->kind == DECIDE_HANDED_IN ||
                  (made->kind == DECIDE_SAME_AS && !made->value);
    if (made->kind == DECIDE_DISMISS || made->kind == DECIDE_COMMENT)
        return;
    EACH (grade, standing, person->grades)
        if (made->kind == DECIDE_SAME_AS || !strcmp(made->assignment, standing->due->id) ||
            (made->kind == DECIDE_EXTEND && !*made->assignment)) {
            if (!standing->new_decisions)
                standing->new_decisions = g_ptr_array_new();
            g_ptr_array_add(standing->new_decisions, (void *)made);
            standing->steered |= steers;
        }
}

/* Canvas lists several sections in one cell, as "A and B". */
static bool names_section(const char *cell, const char *name)
{
    g_autofree char *quoted = pattern_quote(name);
    g_autofree char *among = g_strdup_printf("(?i)(^|, | and )%s($|, | and )", quoted);
    return cell && text_matches(among, cell);
}

bool decisions_section_has(const student *person, const char *set, int run)
{
    const char *section = NULL;
    EACH (enrolment, row, person->enrolments)
        section = row->section && (!section || row->stamp.run <= run) ? row->section : section;
    return names_section(section, set + strlen("section:"));
}

/* The run that first brought a student's work for what a decision is about, if any has. */
static int run_of_work(const student *person, const decision *made, const char *assignment)
{
    EACH (delivery, handed, person->deliveries)
        if (handed->meant_for->len > 0 ? strings_contain(handed->meant_for, assignment)
                                       : handed->stamp.run >= made->stamp.run)
            return handed->stamp.run;
    return G_MAXINT;
}

/* Work that came with no --assign may be what any later decision is about. */
static bool may_be_about_earlier_work(const student *person, const decision *made)
{
    EACH (delivery, handed, person->deliveries)
        if (handed->meant_for->len == 0 && handed->stamp.run < made->stamp.run)
            return true;
    return false;
}

/* Whether a decision for a class or section applies to a student. A student who changes section
 * keeps what was decided while they were in the old one. But an extension goes by their section
 * when the work came, or by both sections if the move came in the same run. */
static bool reaches(const decision *made, const student *person, const char *assignment)
{
    if (strcmp(made->student, "*") == 0)
        return true;
    bool was_member = decisions_section_has(person, made->student, made->stamp.run);
    if (made->kind != DECIDE_EXTEND)
        return was_member;
    int came = run_of_work(person, made, assignment);
    return decisions_section_has(person, made->student, came) ||
           decisions_section_has(person, made->student, came - 1) ||
           (was_member && (made->stamp.run >= came || may_be_about_earlier_work(person, made)));
}

static void inherit(student *person, GPtrArray *decisions, bool are_own)
{
    EACH (decision, made, decisions)
        EACH (grade, standing, person->grades)
            if ((!*made->assignment || strcmp(made->assignment, standing->due->id) == 0) &&
                (are_own ? made->kind == DECIDE_EXTEND && !*made->assignment
                         : reaches(made, person, standing->due->id)))
                g_ptr_array_add(standing->inherited, made);
}

static void add_in_force(GPtrArray *all, const student *person)
{
    g_ptr_array_extend(all, person->decisions, NULL, NULL);
    EACH (grade, standing, person->grades)
        g_ptr_array_extend(all, standing->decisions, NULL, NULL);
}

static GPtrArray *decisions_for_sets(const term *state)
{
    GPtrArray *all = g_ptr_array_new();
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(state->sets), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next)
        add_in_force(all, g_hash_table_lookup(state->sets, name->data));
    return all;
}

void decisions_resolve(term *state)
{
    EACH (decision, made, book_log(state->book, LOG_DECISIONS)) {
        student *person = term_student(state, made->student);
        take_effect(decisions_list(state, person, made->assignment), made);
        if (made->stamp.id > state->last_scored)
            note_new_decision(person, made);
        if (made->stamp.id > state->last_scored && term_is_set(made->student))
            EACH (student, member, state->students)
                if (reaches(made, member, made->assignment))
                    note_new_decision(member, made);
    }
    g_autoptr(GPtrArray) for_sets = decisions_for_sets(state);
    EACH (student, person, state->students) {
        inherit(person, for_sets, false);
        inherit(person, person->decisions, true);
        person->listed = person->deliveries->len > 0 || person->enrolled;
        EACH (grade, standing, person->grades)
            person->listed |= standing->decisions->len > 0;
        person->listed &= !decisions_find(person->decisions, DECIDE_WITHDRAW);
    }
}

const decision *decisions_find(GPtrArray *decisions, decision_kind kind)
{
    EACH (decision, made, decisions)
        if (made->kind == kind)
            return made;
    return NULL;
}

const decision *decisions_excuse(const grade *standing)
{
    const decision *own = decisions_find(standing->decisions, DECIDE_EXCUSE);
    return own ? own : decisions_find(standing->inherited, DECIDE_EXCUSE);
}

const char *decision_subject(const term *state, const decision *made)
{
    return made->kind == DECIDE_SAME_AS ? made->student : term_student(state, made->student)->id;
}

double decision_points(const decision *made)
{
    return g_ascii_strtod(made->value, NULL);
}

GPtrArray *decisions_in_force(const term *state)
{
    GPtrArray *all = decisions_for_sets(state);
    add_in_force(all, state->nobody);
    EACH (student, person, state->students)
        add_in_force(all, person);
    return all;
}
