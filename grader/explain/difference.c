#include "explain/difference.h"

#include "base/text.h"

#include <string.h>

enum {
    CONTEXT_LINES = 2,
    WIDTH = 80,
    BEFORE_CARET = 60,
    MOST_INPUT_LINES = 60,
    MOST_OWN_LINES = 6
};

static const char went_on[] = "Your program went on without waiting for input.";

static size_t line_start(const GString *text, size_t at)
{
    while (at > 0 && text->str[at - 1] != '\n')
        at--;
    return at;
}

static size_t line_end(const GString *text, size_t at)
{
    const char *newline = memchr(text->str + at, '\n', text->len - at);
    return newline ? (size_t)(newline - text->str) : text->len;
}

static bool has_typed_in(const transcript *session, size_t from, size_t to)
{
    for (guint i = 0; i < session->typed->len; i++)
        if (g_array_index(session->typed, span, i).start - from <= to - from)
            return true;
    return false;
}

static char *visible(const GString *text, size_t from, size_t to, bool show_spaces)
{
    g_autoptr(GString) safe = g_string_new(NULL);
    text_append_safe(safe, text->str + from, MIN(to - from, 4 * (size_t)WIDTH));
    /* A no-break space looks just like the real thing. */
    g_string_replace(safe, "\xc2\xa0", "\\xc2\\xa0", 0);
    if (show_spaces)
        g_string_replace(safe, " ", "·", 0);
    return text_brief(safe->str, WIDTH);
}

static int columns(const char *text)
{
    int count = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        count += g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
    }
    return count;
}

/* The line around `at`, in two halves, so that two lines can be aligned at their difference. */
typedef struct {
    char *before, *after;
} halves;

static halves split_line(const GString *text, size_t at, bool show_spaces)
{
    while (at > 0 && at < text->len && (text->str[at] & 0xc0) == 0x80)
        at--;
    size_t start = line_start(text, at);
    size_t from = at - start > BEFORE_CARET ? at - BEFORE_CARET : start;
    size_t end = line_end(text, at);
    g_autofree char *before = visible(text, from, at, show_spaces);
    g_autofree char *after = visible(text, at, end, show_spaces);
    const char *ending = end == text->len           ? (at == end ? "(nothing more)" : "")
                         : show_spaces || at == end ? "↵"
                                                    : "";
    return (halves){g_strconcat(from > start ? "…" : "", before, NULL),
                    g_strconcat(after, ending, NULL)};
}

static void show_context(GString *message, const GString *text, size_t at)
{
    size_t last = line_start(text, at);
    size_t from = last;
    for (int i = 0; i < CONTEXT_LINES && from > 0; i++)
        from = line_start(text, from - 1);
    for (; from < last; from = line_end(text, from) + 1) {
        g_autofree char *line = visible(text, from, line_end(text, from), false);
        g_string_append_printf(message, "\n            %s", line);
    }
}

static const char *spacing_hint(char wanted, char printed)
{
    if (printed == '\r')
        return "There is a \\r here. End a line with \\n alone.";
    if (wanted == '\n')
        return printed == ' '    ? "There is an extra space (·) at the end of the line."
               : printed == '\t' ? "There is an extra tab (\\t) at the end of the line."
                                 : "A newline (↵) is missing: print \\n here.";
    if (printed == '\n')
        return "There is an extra newline (↵).";
    return wanted == ' '    ? "A space (·) is missing."
           : printed == ' ' ? "There is an extra space (·)."
                            : "There is an extra invisible character.";
}

static const char *hint_for(const transcript *want, const transcript *got, const line_mark *slip,
                            run_end end)
{
    char wanted = want->text->str[slip->want_at];
    char printed = got->text->str[slip->got_at];
    bool at_end = slip->got_at == got->text->len;
    bool is_blank_line = printed == '\n' && slip->got_at == line_start(got->text, slip->got_at);
    if (slip->verdict == LINE_SPACING && is_blank_line)
        return "There is an extra newline (↵), which leaves a blank line. The one too many may be "
               "in what was printed just before.";
    if (slip->verdict == LINE_SPACING)
        return spacing_hint(wanted, printed);
    if (at_end && end == RUN_WANTS_INPUT && slip->want_at < want->text->len)
        return "Your program waits for more input here, though there is no more to come.";
    if (has_typed_in(got, slip->got_at, slip->got_at) || (at_end && end == RUN_WANTS_INPUT))
        return slip->want_at == want->text->len
                   ? "Your program waits for more input here, when it should end."
                   : "Your program reads input here, before it has printed what is expected, so "
                     "what was typed shows in its place.";
    if (at_end)
        return "Your program ended here, too soon.";
    if (has_typed_in(want, slip->want_at, slip->want_at))
        return went_on;
    if (printed == '\0')
        return "\\x00 is the character whose code is 0. It ends a string, and is not to be "
               "printed.";
    if (text_matches("^-?nan\\b", got->text->str + slip->got_at))
        return "nan means \"not a number\". It comes from a sum with no answer, such as 0.0 / 0.0.";
    if (wanted != printed && g_ascii_tolower(wanted) == g_ascii_tolower(printed))
        return "Check the capital letters.";
    return NULL;
}

/* For patterns, or lines in any order, where no single printed line stands for the expected
 * line. */
static void show_missing_line(GString *message, const transcript *want, const transcript *got,
                              const line_mark *slip, const leniency *rules)
{
    g_autofree char *line =
        visible(want->text, slip->line_at, line_end(want->text, slip->line_at), false);
    size_t from = rules->any_order ? transcript_printed(got, slip->part).start : slip->got_at;
    g_string_append_printf(message, "\n  expected: %s\n  yours:    %s", line,
                           from < got->text->len ? "" : "(nothing more)");
    for (int shown = 0; from < got->text->len && shown <= MOST_OWN_LINES; shown++) {
        g_autofree char *own = visible(got->text, from, line_end(got->text, from), false);
        g_string_append_printf(message, "%s%s", shown ? "\n            " : "",
                               shown < MOST_OWN_LINES ? own : "…");
        from = line_end(got->text, from) + 1;
    }
    g_string_append(message,
                    rules->compare == COMPARE_PATTERNS
                        ? "\nWhat is expected is a pattern (a regular expression), and "
                          "none of your lines has it."
                        : "\nNone of your lines is the expected one. They may come in any order.");
}

void difference_show_bytes(GString *message, const GString *want, const GString *got)
{
    size_t at = 0;
    while (at < MIN(want->len, got->len) && want->str[at] == got->str[at])
        at++;
    size_t from = at - MIN(at, 4);
    for (int is_own = 0; is_own < 2; is_own++) {
        const GString *bytes = is_own ? got : want;
        g_string_append(message, is_own ? "\n  yours:    " : "\n  expected: ");
        for (size_t i = from; i < MIN(from + 12, bytes->len); i++)
            g_string_append_printf(message, "%02x ", (unsigned char)bytes->str[i]);
        g_string_append(message, from + 12 < bytes->len ? "…" : "(end)");
    }
    g_string_append_printf(message, "\n            %*s^\nThat is at offset %zu (0x%zx).",
                           (int)(3 * (at - from)), "", at, at);
    if (want->len != got->len)
        g_string_append_printf(message, " Yours has %zu bytes, and should have %zu.", got->len,
                               want->len);
}

/* Shows a whole line that is missing or extra, with right lines on either side. Returns false, and
 * adds nothing, for any other slip. */
static bool show_whole_line(GString *message, const transcript *want, const transcript *got,
                            const line_mark *slip)
{
    const GString *text = slip->is_missing ? want->text : got->text;
    size_t start = slip->is_missing ? slip->line_at : slip->extra.start;
    size_t end = line_end(text, start);
    bool is_extra =
        slip->verdict == LINE_EXTRA && start < slip->extra.end && end < text->len &&
        end <= slip->extra.end &&
        strspn(text->str + line_start(text, start), " \t") >= start - line_start(text, start) &&
        !has_typed_in(got, start, end);
    if (!is_extra && !(slip->is_missing && !has_typed_in(want, start, end)))
        return false;
    g_autofree char *line = visible(text, start, end, false);
    show_context(message, got->text, slip->extra.start);
    g_string_append_printf(message,
                           is_extra
                               ? "\n  extra:    %s\nThat line is extra: it should not be there."
                               : "\n  missing:  %s\nYour program does not print that line here.",
                           line);
    return true;
}

void difference_show(finding *found, const transcript *want, const transcript *got,
                     const line_mark *slip, run_end end, const leniency *rules)
{
    GString *message = found->message;
    if (slip->verdict == LINE_WRONG && (rules->compare == COMPARE_PATTERNS || rules->any_order)) {
        show_missing_line(message, want, got, slip, rules);
        return;
    }
    if (show_whole_line(message, want, got, slip))
        return;
    bool show_spaces = slip->verdict == LINE_SPACING;
    size_t want_at = slip->want_at;
    /* Extra text at the end of the last line is shown beside that line, and not after it. */
    if (!show_spaces && want_at == want->text->len && want_at > 0 && slip->got_at > 0 &&
        got->text->str[slip->got_at - 1] == want->text->str[want_at - 1 - (want_at > 1)] &&
        want->text->str[want_at - 1] == '\n' && got->text->str[slip->got_at - 1] != '\n')
        want_at--;
    halves wanted = split_line(want->text, want_at, show_spaces);
    halves printed = split_line(got->text, slip->got_at, show_spaces);
    if (end == RUN_WANTS_INPUT && slip->got_at == got->text->len)
        text_set(&printed.after, "(waits for input)");
    else if (slip->got_at == got->text->len && has_typed_in(want, slip->want_at, slip->want_at))
        text_set(&wanted.after, "(waits for input)");
    show_context(message, got->text, slip->got_at);
    g_string_append_printf(message, "\n  expected: %s%s\n  yours:    %s%s\n            %*s^",
                           wanted.before, wanted.after, printed.before, printed.after,
                           columns(printed.before), "");
    g_autofree char *line = g_strconcat(printed.before, printed.after, NULL);
    const char *hint = hint_for(want, got, slip, end);
    found->went_on = hint == went_on;
    if (!hint && rules->tolerance > 0 && text_matches("\\d", line))
        g_string_append_printf(message, "\nNumbers may differ by up to %g%s.", rules->tolerance,
                               rules->is_absolute ? "" : ", or by that share of their size");
    if (hint)
        g_string_append_printf(message, "\n%s", hint);
    g_free(wanted.before);
    g_free(wanted.after);
    g_free(printed.before);
    g_free(printed.after);
}

void difference_show_input(GString *message, const transcript *want, guint lines)
{
    g_autofree char *input = transcript_input(want, MIN(lines, MOST_INPUT_LINES));
    /* A space at either end of a line would be lost among those between the lines. */
    g_autoptr(GString) shown = g_string_new(NULL);
    for (const char *at = input; *at; at++) {
        bool is_at_edge = at == input || at[-1] == '\n' || at[1] == '\n';
        g_string_append_len(shown, *at == ' ' && is_at_edge ? "·" : at,
                            *at == ' ' && is_at_edge ? -1 : 1);
    }
    g_string_replace(shown, "\n", "↵ ", 0);
    if (want->ends_input && lines >= want->typed->len)
        g_string_append(shown, "Ctrl-D");
    g_autofree char *safe = text_safe(g_strchomp(shown->str));
    if (*safe)
        g_string_append_printf(message, "\nTo see it, run your program and type: %s%s", safe,
                               MIN(lines, want->typed->len) > MOST_INPUT_LINES
                                   ? " … and the rest of that case's file"
                                   : "");
}

static bool is_in_value(const char *at)
{
    return g_ascii_isalnum(*at) || ((*at == '-' || *at == '.') && g_ascii_isdigit(at[1]));
}

char *difference_value(const transcript *got, size_t at)
{
    const char *text = got->text->str;
    size_t start = at;
    size_t end = at;
    while (start > 0 && is_in_value(text + start - 1))
        start--;
    while (is_in_value(text + end))
        end++;
    return end > start && !has_typed_in(got, start, end - 1) ? g_strndup(text + start, end - start)
                                                             : NULL;
}

size_t difference_blame(const transcript *got, const line_mark *slip)
{
    size_t at = slip->got_at;
    bool follows_text = at > line_start(got->text, at);
    /* What is missing at the end of a prompt is missing from the printf before. */
    if (at > 0 && (at == got->text->len || (follows_text && has_typed_in(got, at, at))))
        return at - 1;
    return at;
}
