/* What a class run prints. */
#include "book/grades/grades.h"
#include "report/class/class_results.h"

#include <string.h>

enum { MOST_LISTED = 40 };

static void summarise_assignment(GString *out, const class_results *room, const homework *due)
{
    int count = 0;
    int handed_in = 0;
    int full = 0;
    int unmarked = 0;
    double total = 0;
    EACH (student, person, room->students) {
        const result *final = term_grade(person, due)->final;
        if (!final || final->excused)
            continue;
        count++;
        handed_in += term_grade(person, due)->attempts->len > 0;
        full += final->score >= final->max_score;
        total += final->score;
        EACH (check_result, check, final->checks)
            unmarked += grade_awaits_mark(term_grade(person, due), check);
    }
    if (count == 0)
        return;
    g_string_append_printf(out, "  %-6s %4d handed in, %4d with full marks, mean %.1f", due->id,
                           handed_in, full, total / count);
    if (unmarked > 0)
        g_string_append_printf(out, ", %d to mark by hand", unmarked);
    g_string_append_c(out, '\n');
}

static void append_list(GString *out, const char *heading, GPtrArray *lines)
{
    if (lines->len > 0)
        g_string_append_printf(out, "\n%s:\n", heading);
    for (guint i = 0; i < MIN(lines->len, MOST_LISTED); i++)
        g_string_append_printf(out, "  - %s\n", (char *)lines->pdata[i]);
    if (lines->len > MOST_LISTED)
        g_string_append_printf(out, "  and %u more, in class.html\n", lines->len - MOST_LISTED);
}

char *class_results_summary(const class_results *room)
{
    GString *out = g_string_new(NULL);
    EACH (homework, due, room->columns)
        summarise_assignment(out, room, due);
    g_autoptr(GPtrArray) needs = strings_new();
    EACH (item, needed, room->state->attention)
        strings_add(needs, "%s%s%s%s%s [%s]", needed->student,
                    *needed->student && *needed->assignment ? ", " : "", needed->assignment,
                    *needed->student || *needed->assignment ? ": " : "", needed->message,
                    needed->id);
    append_list(out, "Needs a person", needs);
    append_list(out, "Handed in nothing", room->missing);
    g_autoptr(GPtrArray) lines = strings_new();
    EACH (student, person, room->students) {
        const exclusion *why = person->excluded;
        if (why)
            strings_add(lines, "%s [%s]: %.*s%s%s", person->id, why->cause,
                        (int)strcspn(why->message, "\n"), why->message, why->aside ? " " : "",
                        why->aside ? why->aside : "");
    }
    g_autofree char *heading = g_strconcat("Not in the ", room->state->contest->name, NULL);
    append_list(out, heading, lines);
    return g_string_free(out, FALSE);
}
