#include "book/grades/decision_rows.h"

#include "base/fatal.h"
#include "base/time.h"
#include "book/grades/grades.h"
#include "book/people/identity_of_delivery.h"
#include "book/people/people_by_key.h"
#include "book/store/decisions_in_force.h"
#include "submission/source_validity.h"

#include <math.h>
#include <string.h>

decision_kind decision_row_kind(const decision_row *row)
{
    if (text_matches("(?i)^comment .+:\\d{1,9}$", row->word))
        return DECIDE_COMMENT;
    g_autofree char *word = g_strdelimit(g_strdup(row->word), " _", '-');
    if (g_ascii_strcasecmp(word, "comment") == 0)
        return DECIDE_MARK;
    return MAX(words_find(decision_names, word), DECIDE_MARK);
}

static char *read_points(const decision_row *row, double least, double most)
{
    g_autoptr(GString) number = g_string_new(row->value);
    g_string_replace(number, "−", "-", 0);
    double points = g_ascii_strtod(g_strdelimit(number->str, ",", '.'), NULL);
    if (!text_matches("^[+-]?(\\d+\\.?\\d{0,2}|\\.\\d{1,2})0*$", number->str) || points < least ||
        points > most)
        fatal("%sthe value must be points from %g to %g, not \"%s\"", row->where, least, most,
              row->value);
    return g_strdup_printf("%g", points + 0.0);
}

/* Returns "yes", or else `for_no`. That is NULL where a "no" just revokes the decision. */
static char *read_yes(const decision_row *row, const char *for_no)
{
    if (text_matches("(?i)^(y|yes|true|1)$", row->value))
        return g_strdup("yes");
    if (!text_matches("(?i)^(n|no|false|0)$", row->value))
        fatal("%sthe value must be yes or no", row->where);
    return g_strdup(for_no);
}

static char *read_value(const decision_row *row, decision_kind kind, double most)
{
    if (g_ascii_strcasecmp(row->value, "none") == 0)
        return NULL;
    if (!*row->value)
        fatal("%sgive a value, or none to revoke the decision", row->where);
    if (kind == DECIDE_MARK || kind == DECIDE_SCORE || kind == DECIDE_ADJUST)
        return read_points(row, kind == DECIDE_ADJUST ? -most : 0, most);
    if (kind == DECIDE_ADMIT || kind == DECIDE_EXCUSE || kind == DECIDE_WITHDRAW ||
        kind == DECIDE_COMMENT)
        return read_yes(row, kind == DECIDE_ADMIT ? "no" : NULL);
    if (kind == DECIDE_ATTEMPT && !text_matches("^[1-9]\\d{0,5}([.,]0+)?$", row->value))
        fatal("%sthe value must be the number of an attempt, from 1", row->where);
    if (kind == DECIDE_ATTEMPT)
        return g_strndup(row->value, strcspn(row->value, ".,"));
    if (kind == DECIDE_EXTEND && time_parse_length(row->value))
        return g_ascii_strdown(row->value, -1);
    if (kind == DECIDE_EXTEND && !*row->assignment)
        fatal("%sfor all assignments, give a length, such as 2 days or 36 hours", row->where);
    bool is_time = kind == DECIDE_EXTEND || kind == DECIDE_HANDED_IN;
    if (is_time && !time_parse(row->value))
        fatal("%s\"%s\" is not a %s: " TIME_ADVICE "%s", row->where, row->value,
              kind == DECIDE_EXTEND ? "due date" : "time",
              kind == DECIDE_EXTEND ? ", or as 2 days" : "");
    if (is_time)
        return time_format(time_parse(row->value));
    return kind == DECIDE_DISMISS ? g_ascii_strdown(row->value, -1) : g_strdup(row->value);
}

static const homework *read_assignment(const term *state, const decision_row *row,
                                       decision_kind kind)
{
    if (kind == DECIDE_SAME_AS && *row->assignment)
        fatal("%ssame-as is for a person: leave the assignment empty", row->where);
    if (!*row->assignment && (kind == DECIDE_SAME_AS || kind == DECIDE_WITHDRAW ||
                              kind == DECIDE_DISMISS || kind == DECIDE_EXTEND))
        return NULL;
    /* Some spreadsheets take 12.1 for a number, and save it as 12,1. */
    g_autofree char *id = g_strdelimit(g_strdup(row->assignment), ",", '.');
    const homework *due = term_homework(state, id);
    if (!due || !due->outline)
        fatal("%sthere is no assignment \"%s\"%s", row->where, row->assignment,
              due ? " that can be read" : "");
    return due;
}

/* Whether `name` ends like a file that a manual check looks for, and so is not to be compiled. */
static bool is_for_manual_check(const homework *due, const char *name)
{
    const char *ending = strrchr(name, '.');
    if (!due || !ending || text_matches("(?i)^\\.([ch]|txt)$", ending))
        return false;
    EACH (outline_check, check, due->outline->checks)
        EACH (char, wanted, check->files)
            if (strrchr(wanted, '.') && g_ascii_strcasecmp(strrchr(wanted, '.'), ending) == 0)
                return true;
    return false;
}

/* A Moodle name may turn out to be two people's. So a decision is stored under the key of the work,
 * and follows that work if the two are parted. */
static const char *key_for_work(const term *state, const char *key, const homework *due)
{
    const char *found = key;
    EACH (attempt, made, term_grade(term_student(state, key), due)->attempts)
        if (made->from->participant && strcmp(made->from->student, key) == 0)
            found = identity_key_of(state, made->from);
    return found;
}

/* Unmet items are kept in the rubric's words, which outlast a change in its order. */
static void read_unmet(const decision_row *row, const homework *due, decision *made)
{
    const rubric_check *rubric =
        due->current ? assignment_check_named(due->task, made->check) : NULL;
    g_auto(GStrv) numbers = g_strsplit_set(row->unmet, " ,;", -1);
    for (char **number = numbers; *number; number++) {
        guint64 place = 0;
        if (!**number)
            continue;
        if (!rubric || rubric->items->len == 0 ||
            !g_ascii_string_to_unsigned(*number, 10, 1, rubric->items->len, &place, NULL))
            fatal("%sunmet takes the numbers of the rubric's items, and there is no item \"%s\"",
                  row->where, *number);
        strings_add(made->unmet, "%s", ((rubric_item *)rubric->items->pdata[place - 1])->text);
    }
}

/* The set of students that a row is for: "*" or "section:NAME". NULL if the row is for one
 * student. */
static char *read_set(const term *state, const decision_row *row, decision_kind kind)
{
    g_auto(GStrv) section = text_match("(?i)^section *: *(.+)$", row->student);
    if (!section && strcmp(row->student, "*") != 0)
        return NULL;
    if (kind != DECIDE_EXTEND && kind != DECIDE_ADJUST && kind != DECIDE_EXCUSE)
        fatal("%sonly extend, adjust and excuse can be for a section or the whole class",
              row->where);
    g_autofree char *name = section ? g_ascii_strdown(section[1], -1) : NULL;
    char *set = name ? g_strconcat("section:", name, NULL) : g_strdup("*");
    bool has_members = !name || g_hash_table_contains(state->sets, set);
    EACH (student, person, state->students)
        has_members = has_members || decisions_section_has(person, set, G_MAXINT);
    if (!has_members)
        fatal("%sno roster has anyone in the section \"%s\"", row->where, section[1]);
    return set;
}

/* A comment's word is like "comment main.c:12". */
static void place_comment(decision *made)
{
    const char *name = made->check + strlen("comment ");
    const char *colon = strrchr(name, ':');
    made->file = g_strndup(name, (size_t)(colon - name));
    made->line = (int)g_ascii_strtoll(colon + 1, NULL, 10);
}

/* The score in the last run's outputs, or NULL. */
static const score_entry *score_on_show(const term *state, const grade *standing)
{
    GPtrArray *scores = book_log(state->book, LOG_SCORES);
    const score_entry *last = NULL;
    /* Scores under an id that has been joined to this student's number the attempts differently, so
     * scores under the student's own id are preferred. */
    bool is_own = false;
    for (guint i = scores->len; !is_own && i-- > 0;) {
        const score_entry *entry = scores->pdata[i];
        if (strcmp(entry->assignment, standing->due->id) != 0 ||
            term_student(state, entry->student) != standing->owner)
            continue;
        is_own = !entry->id || strcmp(entry->id, standing->owner->id) == 0;
        last = is_own || !last ? entry : last;
    }
    return last;
}

/* The `work` of a mark that is given now; or NULL if that cannot be known. */
static char *work_on_show(const term *state, const grade *standing)
{
    const score_entry *last = score_on_show(state, standing);
    const attempt *shown = attempt_on_show(state, standing);
    if (!shown || shown->sourceless)
        return NULL;
    return g_strdup(last && !last->attempt ? "none" : shown->work);
}

decision *decision_row_read(term *state, const decision_row *row)
{
    decision_kind kind = decision_row_kind(row);
    g_autofree char *set = read_set(state, row, kind);
    const char *key = set ? set
                      : *row->student || kind != DECIDE_DISMISS
                          ? people_find(state, row->student, row->where)
                          : "";
    const homework *due = read_assignment(state, row, kind);
    const outline_check *check = due ? edition_manual_check(due->outline, row->word) : NULL;
    bool has_no_entry = kind == DECIDE_ADMIT && due && due->task && due->current &&
                        !assignment_suite(due->task, state->contest->kind);
    if (!check && (kind == DECIDE_MARK || has_no_entry))
        fatal(
            "%s\"%s\" is not a decision for %s: use score, adjust, attempt, file, attach, excuse, "
            "withdraw, extend, handed-in, same-as, dismiss, overwrite, comment FILE:LINE, admit "
            "(for a %s) "
            "or the id of a manual "
            "check",
            row->where, row->word, row->assignment, state->contest->entry);
    decision *made = record_new(&decision_shape);
    made->kind = check                                                         ? DECIDE_MARK
                 : kind == DECIDE_FILE && is_for_manual_check(due, row->value) ? DECIDE_ATTACH
                                                                               : kind;
    made->check = check ? g_strdup(check->id)
                  : kind == DECIDE_COMMENT
                      ? g_strconcat("comment", row->word + strlen("comment"), NULL)
                      : NULL;
    if (made->kind == DECIDE_COMMENT)
        place_comment(made);
    if (made->kind == DECIDE_MARK)
        read_unmet(row, due, made);
    made->student = g_strdup(due && *key ? key_for_work(state, key, due) : key);
    made->assignment = g_strdup(due ? due->id : "");
    made->value = read_value(row, made->kind,
                             check ? check->points
                             : due ? edition_points(due->outline, true)
                                   : 0);
    made->reason = g_strdup(row->reason);
    if (check && check->files->len > 0 && made->value) {
        const submitted_file *attached =
            grade_attachment(term_grade(term_student(state, key), due), check);
        made->seen = g_strdup(attached ? attached->hash : "");
    }
    if (check && made->value)
        made->work = work_on_show(state, term_grade(term_student(state, key), due));
    if (made->kind == DECIDE_SAME_AS && made->value)
        made->other = g_strdup(people_find(state, made->value, row->where));
    if (!*row->reason && made->unmet->len == 0 && made->value && made->kind != DECIDE_DISMISS)
        fatal("%sgive a reason", row->where);
    return made;
}

static void require_file(const grade *standing, const decision *made, const char *where)
{
    bool found = false;
    EACH (delivery, handed, standing->owner->deliveries) {
        submitted_file *rival = NULL;
        const submitted_file *file = delivery_find(handed, made->value, &rival);
        if (rival)
            fatal("%s\"%s\" could be %s or %s", where, made->value, file->shown, rival->shown);
        found |= file != NULL;
    }
    /* If the student has no work yet, the row is accepted, since its download may come later. */
    EACH (attempt, made_before, standing->attempts)
        if (!found && !made_before->sourceless)
            fatal("%s%s handed in no file named \"%s\"", where, standing->owner->id, made->value);
}

const attempt *attempt_on_show(const term *state, const grade *standing)
{
    const score_entry *last = score_on_show(state, standing);
    const attempt *found = NULL;
    EACH (attempt, made, standing->attempts)
        found = !last || !last->attempt || made->number == last->attempt ? made : found;
    return found;
}

/* If there is no source to look at, the row is accepted, since its download may come later. */
static void require_line(const term *state, const grade *standing, decision *made,
                         const char *where)
{
    const attempt *shown = attempt_on_show(state, standing);
    if (!shown || shown->sourceless)
        return;
    const submitted_file *file = NULL;
    EACH (GPtrArray, files, shown->readings)
        file = file ? file
                    : delivery_find(&(delivery){.files = files}, made->file,
                                    &(submitted_file *){NULL});
    if (!file || !file->hash)
        fatal("%sthe work of %s that counts has no file \"%s\"", where, standing->owner->id,
              made->file);
    g_autoptr(GBytes) bytes = book_read_file(state->book, file->hash);
    g_autoptr(GString) source = source_read(&(submitted_file){.bytes = bytes});
    gint64 lines = 0;
    for (size_t i = 0; i < source->len; i++)
        lines += source->str[i] == '\n' || i + 1 == source->len;
    if (made->line < 1 || made->line > lines)
        fatal("%s%s has no line %d: it has %d", where, file->shown, made->line, (int)lines);
    made->seen = g_strdup(file->hash);
}

void decision_row_require_target(const term *state, decision *made, const char *where)
{
    if (!made->value || (made->kind != DECIDE_FILE && made->kind != DECIDE_ATTACH &&
                         made->kind != DECIDE_ATTEMPT && made->kind != DECIDE_COMMENT))
        return;
    const grade *standing =
        term_grade(term_student(state, made->student), term_homework(state, made->assignment));
    if (made->kind == DECIDE_FILE || made->kind == DECIDE_ATTACH)
        require_file(standing, made, where);
    if (made->kind == DECIDE_COMMENT)
        require_line(state, standing, made, where);
    if (made->kind != DECIDE_ATTEMPT)
        return;
    EACH (attempt, each, standing->attempts)
        if (each->number == g_ascii_strtoll(made->value, NULL, 10))
            made->delivery = each->from->stamp.id;
    if (!made->delivery)
        fatal("%s%s has %u attempt%s at %s: rpskit history lists them", where, standing->owner->id,
              standing->attempts->len, plural(standing->attempts->len), made->assignment);
}
