/* Text is cut into atoms: a number, a word, or one other character. White space only parts them, so
 * "1 2" is not "12", but "Sum:3" is "Sum: 3". Where white space counts, it is judged afterwards. */
#include "explain/loose.h"

#include <math.h>
#include <string.h>

typedef struct {
    span at;
    size_t line_at;
    bool is_number;
    double value;
} atom;

typedef struct {
    stretch whole;
    GArray *atoms;
    GArray *lines; /* of span, over the atoms: the lines that are not blank */
} text;

typedef struct {
    GArray *marks;
    guint part;
    text want, got;
    const leniency *rules;
} pairing;

#define ATOM(side, index) (&g_array_index((side)->atoms, atom, index))
#define LINE(side, index) g_array_index((side)->lines, span, index)

static size_t skip_digits(const stretch *from, size_t at)
{
    while (at < from->at.end && g_ascii_isdigit(from->text[at]))
        at++;
    return at;
}

/* `start` if there is no number there. */
static size_t number_end(const stretch *from, size_t start)
{
    const char *bytes = from->text;
    /* In 5+3, that is no sign. */
    bool follows_value =
        start > from->at.start && (g_ascii_isdigit(bytes[start - 1]) || bytes[start - 1] == ')');
    size_t first = start + (!follows_value && (bytes[start] == '-' || bytes[start] == '+'));
    size_t end = skip_digits(from, first);
    if (bytes[end] == '.' && skip_digits(from, end + 1) > end + 1)
        end = skip_digits(from, end + 1);
    if (end == first)
        return start;
    size_t power = end + 1 + (bytes[end] && (bytes[end + 1] == '-' || bytes[end + 1] == '+'));
    return g_ascii_tolower(bytes[end]) == 'e' && skip_digits(from, power) > power
               ? skip_digits(from, power)
               : end;
}

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || (byte & 0x80);
}

static text cut_up(stretch whole)
{
    text cut = {whole, g_array_new(FALSE, FALSE, sizeof(atom)),
                g_array_new(FALSE, FALSE, sizeof(span))};
    size_t line_at = whole.at.start;
    for (size_t at = whole.at.start; at < whole.at.end;) {
        if (g_ascii_isspace(whole.text[at])) {
            line_at = whole.text[at++] == '\n' ? at : line_at;
            continue;
        }
        atom next = {{at, number_end(&whole, at)}, line_at, number_end(&whole, at) > at, 0};
        next.value = next.is_number ? g_ascii_strtod(whole.text + at, NULL) : 0;
        while (!next.is_number && next.at.end < whole.at.end && is_in_word(whole.text[next.at.end]))
            next.at.end++;
        at = next.at.end = MAX(next.at.end, at + 1);
        if (cut.atoms->len == 0 || ATOM(&cut, cut.atoms->len - 1)->line_at != line_at)
            g_array_append_vals(cut.lines, &(span){cut.atoms->len, cut.atoms->len}, 1);
        LINE(&cut, cut.lines->len - 1).end++;
        g_array_append_val(cut.atoms, next);
    }
    return cut;
}

static char *fold(const text *side, const atom *word)
{
    g_autofree char *valid = g_utf8_make_valid(side->whole.text + word->at.start,
                                               (gssize)(word->at.end - word->at.start));
    return g_utf8_casefold(valid, -1);
}

static bool is_same_bytes(const pairing *both, span want, span got)
{
    return want.end - want.start == got.end - got.start &&
           memcmp(both->want.whole.text + want.start, both->got.whole.text + got.start,
                  want.end - want.start) == 0;
}

/* Whether a zero is printed as -0.00 depends on the order of the arithmetic. */
static span without_minus(const text *side, span number)
{
    return (span){number.start + (side->whole.text[number.start] == '-'), number.end};
}

static bool agree(const pairing *both, size_t wanted, size_t printed)
{
    const atom *want = ATOM(&both->want, wanted);
    const atom *got = ATOM(&both->got, printed);
    if (is_same_bytes(both, want->at, got->at))
        return true;
    if (want->is_number && got->is_number && want->value == 0 && got->value == 0)
        return is_same_bytes(both, without_minus(&both->want, want->at),
                             without_minus(&both->got, got->at)) ||
               both->rules->tolerance > 0;
    /* The last factor is for the rounding in a difference that is just the tolerance. */
    if (want->is_number && got->is_number && both->rules->tolerance > 0)
        return fabs(want->value - got->value) <=
               both->rules->tolerance * MAX(1, fabs(want->value)) * (1 + 1e-9);
    if (!both->rules->ignore_case)
        return false;
    g_autofree char *first = fold(&both->want, want);
    g_autofree char *second = fold(&both->got, got);
    return strcmp(first, second) == 0;
}

/* How many of the line's atoms are there, from the atom `from` up to `end`. */
static size_t common_start(const pairing *both, span line, size_t from, size_t end)
{
    size_t same = 0;
    while (line.start + same < line.end && from + same < end &&
           agree(both, line.start + same, from + same))
        same++;
    return same;
}

static size_t offset_of(const text *side, size_t index)
{
    return index < side->atoms->len ? ATOM(side, index)->at.start : side->whole.at.end;
}

static void add_mark(const pairing *both, line_verdict verdict, size_t line_at, size_t want_at,
                     size_t got_at, size_t got_end)
{
    g_array_append_vals(
        both->marks, &(line_mark){verdict, both->part, want_at, got_at, line_at, {got_at, got_end}},
        1);
}

static void mark_line(const pairing *both, span line, size_t from, size_t same)
{
    size_t line_at = offset_of(&both->want, line.start);
    bool is_whole = line.start + same == line.end;
    size_t want_at = is_whole ? line_at : offset_of(&both->want, line.start + same);
    size_t got_at = offset_of(&both->got, is_whole ? from : from + same);
    /* Where the printed line stops short, point at its end and not at the next. */
    if (!is_whole && same > 0 &&
        (from + same == both->got.atoms->len ||
         ATOM(&both->got, from + same)->line_at != ATOM(&both->got, from)->line_at))
        got_at = ATOM(&both->got, from + same - 1)->at.end;
    add_mark(both, is_whole ? LINE_RIGHT : LINE_WRONG, line_at, want_at, got_at, got_at);
}

static void mark_extra(const pairing *both, size_t wanted, size_t from, size_t to)
{
    size_t want_at = offset_of(&both->want, wanted);
    add_mark(both, LINE_EXTRA, want_at, want_at, offset_of(&both->got, from),
             offset_of(&both->got, to));
}

/* Returns whether the white space differs. Spaces before a number pad it to its column. */
static bool mark_gap(const pairing *both, span want, span got, bool pads)
{
    const char *wanted = both->want.whole.text;
    const char *printed = both->got.whole.text;
    while (want.start < want.end && got.start < got.end && wanted[want.start] == printed[got.start])
        want.start++, got.start++;
    bool lacks_last_newline = !wanted[want.end] && want.end == want.start + 1 &&
                              wanted[want.start] == '\n' && got.start == got.end;
    bool is_padding = pads && strspn(wanted + want.start, " ") >= want.end - want.start &&
                      strspn(printed + got.start, " ") >= got.end - got.start;
    if ((want.start == want.end && got.start == got.end) || lacks_last_newline || is_padding)
        return false;
    add_mark(both, LINE_SPACING, want.start, want.start, got.start, got.start);
    return true;
}

/* For atoms that agree, from `from` on, within two stretches of bytes. */
static bool mark_spacing(const pairing *both, span atoms, size_t from, span want, span got)
{
    for (size_t i = atoms.start; i < atoms.end; i++, from++) {
        span wanted = ATOM(&both->want, i)->at;
        span printed = ATOM(&both->got, from)->at;
        if (mark_gap(both, (span){want.start, wanted.start}, (span){got.start, printed.start},
                     wanted.end - wanted.start != printed.end - printed.start))
            return true;
        want.start = wanted.end;
        got.start = printed.end;
    }
    return mark_gap(both, want, got, false);
}

static void match_in_order(const pairing *both)
{
    size_t count = both->got.atoms->len;
    size_t next = 0;
    guint next_line = 0;
    bool after_wrong_line = false;
    bool any_slip = false;
    for (guint i = 0; i < both->want.lines->len; i++) {
        span line = LINE(&both->want, i);
        size_t length = line.end - line.start;
        size_t found = next;
        while (next_line < both->got.lines->len && LINE(&both->got, next_line).start <= next)
            next_line++;
        for (guint later = next_line;
             found < count && common_start(both, line, found, count) < length; later++)
            found = later < MIN(both->got.lines->len, next_line + 1000)
                        ? LINE(&both->got, later).start
                        : count;
        any_slip |= found != next || found == count;
        if (found > next && found < count && !after_wrong_line)
            mark_extra(both, line.start, next, found);
        after_wrong_line = found == count;
        mark_line(both, line, after_wrong_line ? next : found,
                  after_wrong_line ? common_start(both, line, next, count) : length);
        next = after_wrong_line ? next : found + length;
    }
    if (next < count && !after_wrong_line)
        mark_extra(both, both->want.atoms->len, next, count);
    else if (!any_slip && both->rules->compare == COMPARE_EXACT)
        mark_spacing(both, (span){0, next}, 0, both->want.whole.at, both->got.whole.at);
}

static bool lines_agree(const pairing *both, guint wanted, guint printed)
{
    span want = LINE(&both->want, wanted);
    span got = LINE(&both->got, printed);
    return want.end - want.start == got.end - got.start &&
           common_start(both, want, got.start, got.end) == got.end - got.start;
}

/* Gives an expected line a printed one of its own. With a tolerance, that may mean moving another
 * to its second choice. `takers` holds, for each printed line, its expected one plus 1. */
static bool find_partner(const pairing *both, guint wanted, guint *takers, bool *tried)
{
    guint count = both->got.lines->len;
    for (int moving = 0; moving <= (tried != NULL); moving++)
        for (guint step = 0; step < count; step++) {
            guint i = (wanted + step) % count;
            if ((moving ? tried[i] || !takers[i] : takers[i]) || !lines_agree(both, wanted, i))
                continue;
            if (moving && (tried[i] = true) && !find_partner(both, takers[i] - 1, takers, tried))
                continue;
            takers[i] = wanted + 1;
            return true;
        }
    return false;
}

static span bytes_of(const text *side, span line)
{
    span bytes = {ATOM(side, line.start)->line_at, ATOM(side, line.end - 1)->at.end};
    while (bytes.end < side->whole.at.end && side->whole.text[bytes.end] != '\n')
        bytes.end++;
    return bytes;
}

static void match_in_any_order(const pairing *both)
{
    guint count = both->got.lines->len;
    g_autofree guint *takers = g_new0(guint, count + 1);
    g_autofree bool *found = g_new0(bool, both->want.lines->len + 1);
    bool any_missing = false;
    for (guint i = 0; i < both->want.lines->len; i++) {
        g_autofree bool *tried =
            both->rules->tolerance > 0 && count <= 1000 ? g_new0(bool, count + 1) : NULL;
        found[i] = find_partner(both, i, takers, tried);
        any_missing |= !found[i];
    }
    guint spare = 0;
    while (spare < count && takers[spare])
        spare++;
    size_t from = spare < count ? LINE(&both->got, spare).start : both->got.atoms->len;
    for (guint i = 0; i < both->want.lines->len; i++) {
        span line = LINE(&both->want, i);
        mark_line(both, line, from, found[i] ? line.end - line.start : 0);
    }
    if (spare < count && !any_missing)
        mark_extra(both, both->want.atoms->len, from, LINE(&both->got, spare).end);
    for (guint i = 0;
         i < count && spare == count && !any_missing && both->rules->compare == COMPARE_EXACT;
         i++) {
        span line = LINE(&both->want, takers[i] - 1);
        span printed = LINE(&both->got, i);
        if (mark_spacing(both, line, printed.start, bytes_of(&both->want, line),
                         bytes_of(&both->got, printed)))
            return;
    }
}

static void match_patterns(const pairing *both)
{
    stretch got = both->got.whole;
    size_t next = 0;
    for (guint i = 0; i < both->want.lines->len; i++) {
        span line = bytes_of(&both->want, LINE(&both->want, i));
        g_autofree char *expression =
            g_strndup(both->want.whole.text + line.start, line.end - line.start);
        g_autofree char *error = NULL;
        g_autoptr(pattern) wanted = pattern_new(expression, both->rules->ignore_case, &error);
        gssize end =
            wanted ? pattern_find(wanted, got.text + got.at.start, got.at.end - got.at.start, next)
                   : -1;
        size_t at = got.at.start + next;
        at += next > 0 && at < got.at.end && got.text[at] == '\n';
        add_mark(both, end < 0 ? LINE_WRONG : LINE_RIGHT, line.start, line.start, at, at);
        next = end < 0 || both->rules->any_order ? next : (size_t)end;
    }
}

void loose_compare(GArray *marks, guint part, stretch want, stretch got, const leniency *rules)
{
    pairing both = {marks, part, cut_up(want), cut_up(got), rules};
    if (rules->compare == COMPARE_PATTERNS)
        match_patterns(&both);
    else if (rules->any_order)
        match_in_any_order(&both);
    else
        match_in_order(&both);
    GArray *lists[] = {both.want.atoms, both.want.lines, both.got.atoms, both.got.lines};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_array_unref(lists[i]);
}
