#include "explain/wrong_value_origin.h"

#include "explain/value_display.h"

#include <math.h>

typedef struct {
    const moment *now;
    const finding *found;
    const node *only; /* the one expression that holds what was printed */
    int letter;       /* the index of the difference, if `only` is a string; or -1 */
    int count;
} value_search;

/* Whether a value could have been printed as the wrong text. Rounding may have shortened a
 * number. */
static bool reads_as(const char *value, const finding *found)
{
    const char *printed = found->wrong_value ? found->wrong_value : "";
    char *end = NULL;
    double number = g_ascii_strtod(printed, &end);
    const char *point = strchr(printed, '.');
    if (*value == '\'')
        return found->wrong_line && found->wrong_column < strlen(found->wrong_line) &&
               strlen(value) == 3 && value[1] == found->wrong_line[found->wrong_column];
    return end != printed && !*end && strchr("-0123456789", *value) &&
           fabs(g_ascii_strtod(value, NULL) - number) <=
               (point ? 0.51 * pow(10, -(double)strlen(point + 1)) : 0);
}

static guint64 start_of_text(const shown_value *value)
{
    return value->address ? value->address : value->start;
}

/* The index of the wrong byte in a string, if the line shows that whole string there; or -1. */
static int find_letter(const value_search *search, const shown_value *value)
{
    const char *line = search->found->wrong_line;
    guint column = search->found->wrong_column;
    if (!line || column > strlen(line) || (value->text && *value->text != '"'))
        return -1;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const guchar *next;
         (next = moment_bytes(search->now, start_of_text(value) + text->len, 1)) && *next &&
         *next != '\n';)
        g_string_append_c(text, (char)*next);
    for (guint at = MIN(column, (guint)text->len) + 1; value->text && text->len > 0 && at-- > 0;)
        if (g_str_has_prefix(line + column - at, text->str) && (at < text->len || !line[column]))
            return (int)at;
    return -1;
}

static bool look_for_value(const node *part, void *context)
{
    value_search *search = context;
    value_place place =
        part->kind < NODE_BLOCK ? place_of_expression(search->now, part) : (value_place){0};
    g_autoptr(shown_value) value = place.form ? value_read(search->now, place, NULL) : NULL;
    int letter = value ? find_letter(search, value) : -1;
    if (letter >= 0 || (value && value->text && reads_as(value->text, search->found))) {
        search->count +=
            !search->only || place_of_expression(search->now, search->only).start != place.start;
        search->only = part;
        search->letter = letter;
    }
    return !value;
}

/* A declaration with no initialiser gives no value, though the variable holds 0 in the run that is
 * judged. */
static bool only_declares(const node *statement)
{
    if (!statement || statement->kind != NODE_DECLARATION)
        return false;
    EACH_NODE (one, statement->part[0])
        if (one->part[1])
            return false;
    return true;
}

char *wrong_value_origin(const workspace *space, const recording *run, const moment *now,
                         const finding *found, const token **where)
{
    const traced_step *at = moment_call(now)->at;
    value_search search = {now, found};
    if (at->part)
        tree_walk(at->part, look_for_value, &search);
    if (search.count != 1)
        return NULL;
    g_autoptr(shown_value) value = value_read(now, place_of_expression(now, search.only), NULL);
    const traced_step *set = recording_site(
        run, search.letter < 0
                 ? value->writer
                 : moment_writer(now, start_of_text(value) + (guint)search.letter, 1));
    if (!set || set->place->line == at->place->line || only_declares(set->part))
        return NULL;
    *where = set->place;
    g_autofree char *spelt = SPELL(search.only);
    g_autofree char *name = text_brief(spelt, 60);
    g_autofree char *what =
        search.letter < 0
            ? g_strdup("It got that value")
            : g_strdup_printf("The difference starts at its element %d, which was set",
                              search.letter);
    g_autoptr(finding) place = workspace_place(space, set->place->file, set->place->line);
    return g_strdup_printf("\n`%s` is %s on line %d. %s on line %d:\n  %s", name, value->text,
                           at->place->line, what, place->line, place->code ? place->code : "");
}
