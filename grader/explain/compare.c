#include "explain/compare.h"

#include "explain/loose.h"

#include <string.h>

/* A part without its white space, and where each remaining byte came from. */
typedef struct {
    const char *text; /* the whole transcript */
    span whole;
    GString *letters;
    GArray *origins;
} squeezed;

typedef struct {
    const transcript *want, *got;
    const leniency *rules;
    GArray *marks;
    guint part;
    squeezed wanted, printed;
} comparison;

static squeezed squeeze_span(const transcript *session, span whole)
{
    squeezed out = {session->text->str, whole, g_string_new(NULL),
                    g_array_new(FALSE, FALSE, sizeof(size_t))};
    for (size_t at = out.whole.start; at < out.whole.end; at++)
        if (!g_ascii_isspace(out.text[at])) {
            g_string_append_c(out.letters, out.text[at]);
            g_array_append_val(out.origins, at);
        }
    return out;
}

static squeezed squeeze(const transcript *session, guint part)
{
    return squeeze_span(session, transcript_printed(session, part));
}

static void squeezed_clear(squeezed *part)
{
    g_string_free(part->letters, TRUE);
    g_array_unref(part->origins);
}

static size_t origin(const squeezed *part, size_t letter)
{
    return letter < part->letters->len ? g_array_index(part->origins, size_t, letter)
                                       : part->whole.end;
}

static bool starts_line(const squeezed *part, size_t letter)
{
    if (letter == 0 || letter >= part->letters->len)
        return true;
    size_t before = origin(part, letter - 1);
    return memchr(part->text + before, '\n', origin(part, letter) - before);
}

static span line_from(const squeezed *part, size_t letter)
{
    span line = {letter, letter + 1};
    while (!starts_line(part, line.end))
        line.end++;
    return line;
}

/* A match must end its line, or run straight into the next expected one. Otherwise "Ann: 2" would
 * be found in "Ann: 21". */
static bool find_line(const comparison *both, span line, size_t from, size_t *found)
{
    const GString *wanted = both->wanted.letters;
    const GString *printed = both->printed.letters;
    size_t length = line.end - line.start;
    size_t lookahead = MIN(3, wanted->len - line.end);
    for (const char *at = printed->str + from;
         (at = memmem(at, printed->len - (size_t)(at - printed->str), wanted->str + line.start,
                      length));
         at++) {
        *found = (size_t)(at - printed->str);
        if (starts_line(&both->printed, *found + length) ||
            (lookahead > 0 && strncmp(at + length, wanted->str + line.end, lookahead) == 0))
            return true;
    }
    return false;
}

static line_mark *add_mark(comparison *both, line_verdict verdict, size_t want_at, size_t got_at)
{
    line_mark added = {verdict, both->part, want_at, got_at, want_at, {got_at, got_at}};
    while (verdict != LINE_RIGHT && added.want_at < both->wanted.whole.end &&
           added.got_at < both->printed.whole.end &&
           both->wanted.text[added.want_at] == both->printed.text[added.got_at]) {
        added.want_at++;
        added.got_at++;
    }
    g_array_append_val(both->marks, added);
    return &g_array_index(both->marks, line_mark, both->marks->len - 1);
}

static void add_extra(comparison *both, size_t wanted_letter, size_t from, size_t to)
{
    line_mark *added = add_mark(both, LINE_EXTRA, origin(&both->wanted, wanted_letter),
                                origin(&both->printed, from));
    added->extra.end = origin(&both->printed, to);
}

static void match_lines(comparison *both)
{
    size_t next = 0;
    bool after_wrong_line = false;
    for (span line = {0, 0}; line.end < both->wanted.letters->len;) {
        line = line_from(&both->wanted, line.end);
        size_t want_at = origin(&both->wanted, line.start);
        size_t found = 0;
        if (!find_line(both, line, next, &found)) {
            add_mark(both, LINE_WRONG, want_at, origin(&both->printed, next));
            after_wrong_line = true;
            continue;
        }
        if (found > next && !after_wrong_line)
            add_extra(both, line.start, next, found);
        add_mark(both, LINE_RIGHT, want_at, origin(&both->printed, found));
        next = found + (line.end - line.start);
        after_wrong_line = false;
    }
    if (next < both->printed.letters->len && !after_wrong_line)
        add_extra(both, both->wanted.letters->len, next, both->printed.letters->len);
}

static void mark_all_right(comparison *both)
{
    for (span line = {0, 0}; line.end < both->wanted.letters->len;) {
        line = line_from(&both->wanted, line.end);
        add_mark(both, LINE_RIGHT, origin(&both->wanted, line.start),
                 origin(&both->printed, line.start));
    }
}

static void judge_spacing(comparison *both)
{
    span want = both->wanted.whole;
    span got = both->printed.whole;
    const line_mark *added = add_mark(both, LINE_SPACING, want.start, got.start);
    bool lacks_last_newline = both->part == both->want->typed->len &&
                              added->want_at + 1 == want.end &&
                              both->wanted.text[added->want_at] == '\n';
    if (added->got_at == got.end && (added->want_at == want.end || lacks_last_newline))
        g_array_set_size(both->marks, both->marks->len - 1);
}

static bool gaps_differ(comparison *both, size_t wanted, size_t printed)
{
    size_t want = wanted ? origin(&both->wanted, wanted - 1) + 1 : both->wanted.whole.start;
    size_t got = printed ? origin(&both->printed, printed - 1) + 1 : both->printed.whole.start;
    size_t length = origin(&both->wanted, wanted) - want;
    bool differ = length != origin(&both->printed, printed) - got ||
                  memcmp(both->wanted.text + want, both->printed.text + got, length) != 0;
    if (differ)
        add_mark(both, LINE_SPACING, want, got);
    return differ;
}

/* Where two parts differ by a few letters, the white space away from those can still be judged. */
static void judge_spacing_around_typo(comparison *both)
{
    enum { MOST_LETTERS = 3, LEAST_SHARED = 12 };
    const GString *want = both->wanted.letters;
    const GString *got = both->printed.letters;
    size_t shorter = MIN(want->len, got->len);
    size_t head = 0;
    size_t tail = 0;
    while (head < shorter && want->str[head] == got->str[head])
        head++;
    while (head + tail < shorter &&
           want->str[want->len - 1 - tail] == got->str[got->len - 1 - tail])
        tail++;
    if (MAX(want->len, got->len) > head + tail + MOST_LETTERS || head + tail < LEAST_SHARED)
        return;
    for (size_t at = 0; at + MOST_LETTERS < head; at++)
        if (gaps_differ(both, at, at))
            return;
    /* The gap at the very end may lack its newline. */
    for (size_t back = both->part == both->want->typed->len; back + MOST_LETTERS < tail; back++)
        if (gaps_differ(both, want->len - back, got->len - back))
            return;
}

/* Whether the program ends this part with a prompt that belongs elsewhere, so that from here on it
 * takes each answer for another. */
static bool asks_out_of_turn(const comparison *both)
{
    bool elsewhere = false;
    for (guint part = 0; part < both->want->typed->len; part++) {
        squeezed other = squeeze(both->want, part);
        size_t prompt = other.letters->len;
        while (prompt > 0 && !starts_line(&other, --prompt))
            continue;
        bool ends_with_it = other.letters->len > 0 && g_str_has_suffix(both->printed.letters->str,
                                                                       other.letters->str + prompt);
        squeezed_clear(&other);
        if (ends_with_it && part == both->part)
            return false;
        elsewhere = elsewhere || ends_with_it;
    }
    return elsewhere;
}

static bool is_slip(line_verdict verdict)
{
    return verdict == LINE_WRONG || verdict == LINE_EXTRA;
}

/* Keeps the first `kept` slips from mark `from` on. The rest only follow from them. */
static void excuse(GArray *marks, guint from, int kept)
{
    for (guint i = from; i < marks->len; i++) {
        line_mark *each = &g_array_index(marks, line_mark, i);
        if (!(is_slip(each->verdict) && kept-- <= 0))
            continue;
        if (each->verdict == LINE_EXTRA)
            g_array_remove_index(marks, i--);
        else
            each->verdict = LINE_UNREACHED;
    }
}

static void mark_unreached(comparison *both)
{
    both->wanted = squeeze(both->want, both->part);
    for (span line = {0, 0}; line.end < both->wanted.letters->len;) {
        line = line_from(&both->wanted, line.end);
        size_t at = origin(&both->wanted, line.start);
        line_mark added = {LINE_UNREACHED, both->part, at, both->got->text->len, at, {0, 0}};
        g_array_append_val(both->marks, added);
    }
    squeezed_clear(&both->wanted);
}

static span without_last_line(const transcript *session, span part)
{
    while (part.end > part.start && session->text->str[part.end - 1] != '\n')
        part.end--;
    return part;
}

static int count_lines(const transcript *session, span part)
{
    int lines = 0;
    for (size_t at = part.start; at < part.end; at++)
        lines +=
            session->text->str[at] == '\n' && at > part.start && session->text->str[at - 1] != '\n';
    return lines;
}

static span without_blank_end(const transcript *session, span part)
{
    const char *text = session->text->str;
    while (part.end > part.start && text[part.end - 1] == '\n' &&
           (part.end - 1 == part.start || text[part.end - 2] == '\n'))
        part.end--;
    return part;
}

static span without_own_line(const transcript *session, span part)
{
    part = without_blank_end(session, part);
    return without_last_line(session, (span){part.start, part.end - (part.end > part.start)});
}

static bool ends_by_asking(const transcript *session, span part)
{
    while (part.end > part.start && g_ascii_isspace(session->text->str[part.end - 1]))
        part.end--;
    return part.end > part.start && strchr(":?", session->text->str[part.end - 1]);
}

/* A prompt may have a line to itself. An expected one is then known by how it ends. */
static void drop_prompts(const comparison *both, span *want, span *got)
{
    span wanted = without_last_line(both->want, *want);
    span printed = without_last_line(both->got, *got);
    bool want_may = wanted.end == want->end && ends_by_asking(both->want, wanted);
    bool got_may = printed.end == got->end;
    int surplus = count_lines(both->got, printed) - count_lines(both->want, wanted);
    bool each_has_one = surplus == 0 && want_may && got_may;
    if (each_has_one || (want_may && surplus < 0))
        wanted = without_own_line(both->want, wanted);
    if (each_has_one || (got_may && surplus > 0))
        printed = without_own_line(both->got, printed);
    *want = without_blank_end(both->want, wanted);
    *got = without_blank_end(both->got, printed);
}

/* Sets the two parts to be compared: under `prompts = free`, less the prompt that ends each, and
 * the blank lines at either end. */
static void take_parts(comparison *both, run_end end)
{
    span want = transcript_printed(both->want, both->part);
    span got = transcript_printed(both->got, both->part);
    if (both->rules->free_prompts && both->part < both->want->typed->len &&
        (both->part < both->got->typed->len || end == RUN_WANTS_INPUT))
        drop_prompts(both, &want, &got);
    while (both->rules->free_prompts && want.start < want.end &&
           both->want->text->str[want.start] == '\n')
        want.start++;
    while (both->rules->free_prompts && got.start < got.end &&
           both->got->text->str[got.start] == '\n')
        got.start++;
    both->wanted = squeeze_span(both->want, want);
    both->printed = squeeze_span(both->got, got);
}

static bool is_loose(const leniency *rules)
{
    return rules->compare != COMPARE_EXACT || rules->ignore_case || rules->any_order ||
           rules->tolerance > 0;
}

/* Returns whether the parts agree, white space aside. */
static bool match(comparison *both)
{
    guint first = both->marks->len;
    bool same =
        is_loose(both->rules) || g_string_equal(both->wanted.letters, both->printed.letters);
    if (is_loose(both->rules))
        loose_compare(both->marks, both->part, (stretch){both->wanted.text, both->wanted.whole},
                      (stretch){both->printed.text, both->printed.whole}, both->rules);
    else if (same)
        mark_all_right(both);
    else
        match_lines(both);
    for (guint i = first; i < both->marks->len; i++)
        same = same && !is_slip(g_array_index(both->marks, line_mark, i).verdict);
    return same;
}

/* Returns whether the program is out of step after this part. */
static bool compare_part(comparison *both, run_end end, bool out_of_step)
{
    take_parts(both, end);
    guint first = both->marks->len;
    bool is_last = both->part == both->got->typed->len;
    bool cut_short = is_last && end == RUN_CUT_SHORT;
    bool ends_wrongly = is_last && (end == RUN_WANTS_INPUT || both->part < both->want->typed->len);
    bool same = match(both);
    if (same && ends_wrongly)
        add_mark(both, LINE_EXTRA, both->wanted.whole.end, both->printed.whole.end);
    else if (same && !cut_short && !out_of_step && !is_loose(both->rules))
        judge_spacing(both);
    else if (!ends_wrongly && !cut_short && !out_of_step && !is_loose(both->rules))
        judge_spacing_around_typo(both);

    bool loses_step = !out_of_step && (ends_wrongly || (!same && asks_out_of_turn(both)));
    if (cut_short || out_of_step || loses_step)
        excuse(both->marks, first, loses_step && !cut_short);
    squeezed_clear(&both->wanted);
    squeezed_clear(&both->printed);
    return out_of_step || loses_step;
}

GArray *compare_transcripts(const transcript *want, const transcript *got, run_end end,
                            const leniency *rules)
{
    comparison both = {want, got, rules};
    both.marks = g_array_new(FALSE, FALSE, sizeof(line_mark));
    bool out_of_step = false;
    for (; both.part <= want->typed->len; both.part++) {
        if (both.part <= got->typed->len)
            out_of_step = compare_part(&both, end, out_of_step);
        else
            mark_unreached(&both);
    }
    return both.marks;
}

static GString *all_letters(const transcript *session)
{
    GString *letters = g_string_new(NULL);
    for (guint part = 0; part <= session->typed->len; part++) {
        squeezed each = squeeze(session, part);
        g_string_append_len(letters, each.letters->str, (gssize)each.letters->len);
        squeezed_clear(&each);
    }
    return letters;
}

bool compare_same_words(const transcript *want, const transcript *got)
{
    g_autoptr(GString) wanted = all_letters(want);
    g_autoptr(GString) printed = all_letters(got);
    return g_string_equal(wanted, printed);
}
