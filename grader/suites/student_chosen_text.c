#include "suites/student_chosen_text.h"

#include <string.h>

enum { MOST_SEARCHED = 8000, MOST_LINES = 40, LONGEST_LINE = 2000, SHORTEST_LOOKAHEAD = 4 };

GPtrArray *chosen_text_new(const assignment *task)
{
    GPtrArray *chosen = strings_new();
    g_ptr_array_set_size(chosen, (int)g_strv_length(task->choices));
    return chosen;
}

GPtrArray *chosen_text_copy(GPtrArray *chosen)
{
    GPtrArray *copy = strings_new();
    for (guint i = 0; i < chosen->len; i++)
        g_ptr_array_add(copy, g_strdup(chosen->pdata[i]));
    return copy;
}

/* Where the line first shows a choice, and which. The end of the line if it shows none. */
static const char *find_choice(const assignment *task, const char *line, int *which)
{
    const char *first = line + strlen(line);
    *which = -1;
    for (int i = 0; task->choices[i]; i++) {
        const char *found = strstr(line, task->choices[i]);
        if (found && found < first) {
            first = found;
            *which = i;
        }
    }
    return first;
}

/* A pattern for the text, with any spacing and any numbers. */
static void append_loosely(GString *pattern, const char *text, const char *end)
{
    for (end = MIN(end, text + LONGEST_LINE); text < end; text++)
        if (g_ascii_isdigit(*text) && !g_ascii_isdigit(text[1]))
            g_string_append(pattern, "\\s*-?\\d+");
        else if (!g_ascii_isdigit(*text) && !g_ascii_isspace(*text))
            g_string_append_printf(pattern, "\\s*\\x%02x", (unsigned char)*text);
}

/* The line ends at a newline or, if that is missing, where the next one starts. */
static char *pattern_for(const assignment *task, char **line, const char *at, int which)
{
    GString *pattern = g_string_new(at == *line ? "(?m)^" : "(?m)");
    append_loosely(pattern, *line, at);
    g_string_append(pattern, "[ \\t]*(\\S[^\\r\\n]{0,300}?)");
    append_loosely(pattern, at + strlen(task->choices[which]), at + strlen(at));
    g_string_append(pattern, "(?=[ \\t\\r]*$");
    while (line[1] && !*line[1])
        line++;
    const char *next_choice = line[1] ? find_choice(task, line[1], &which) : NULL;
    if (next_choice && next_choice - line[1] >= SHORTEST_LOOKAHEAD) {
        g_string_append_c(pattern, '|');
        append_loosely(pattern, line[1], MIN(next_choice, line[1] + 12));
    }
    g_string_append_c(pattern, ')');
    return g_string_free(pattern, FALSE);
}

finding *chosen_text_learn(const assignment *task, GPtrArray *chosen, const transcript *sample,
                           const transcript *got)
{
    if (!g_ptr_array_find(chosen, NULL, NULL))
        return NULL;
    g_auto(GStrv) lines = g_strsplit(sample->text->str, "\n", MOST_LINES);
    g_autofree char *printed = g_strndup(got->text->str, MOST_SEARCHED);
    const char *rest = printed;
    finding *clash = NULL;
    for (char **line = lines; *line && !strchr(*line, '\n'); line++) {
        int which = 0;
        const char *at = find_choice(task, *line, &which);
        g_autofree char *pattern = which >= 0 ? pattern_for(task, line, at, which) : NULL;
        g_auto(GStrv) found = pattern ? text_match(pattern, rest) : NULL;
        if (!found)
            continue;
        rest = strstr(rest, found[0]) + strlen(found[0]);
        if (chosen->pdata[which])
            continue;
        g_autofree char *safe = text_brief(found[1], 80);
        EACH (char, other, chosen)
            if (!clash && g_strcmp0(other, found[1]) == 0)
                clash =
                    finding_new(CAUSE_WRONG_OUTPUT,
                                "The names that you choose must differ, but two are \"%s\".", safe);
        chosen->pdata[which] = g_strdup(found[1]);
    }
    return clash;
}

/* Returns how many bytes of the sample it took. */
static size_t append_next(const assignment *task, GPtrArray *chosen, const char *at, size_t left,
                          GString *text)
{
    for (guint i = 0; i < chosen->len; i++) {
        const char *sample = task->choices[i];
        if (chosen->pdata[i] && strlen(sample) <= left &&
            strncmp(at, sample, strlen(sample)) == 0) {
            g_string_append(text, chosen->pdata[i]);
            return strlen(sample);
        }
    }
    g_string_append_c(text, *at);
    return 1;
}

transcript *chosen_text_apply(const assignment *task, GPtrArray *chosen, const transcript *sample)
{
    transcript *own = transcript_new();
    const char *text = sample->text->str;
    for (guint part = 0; part <= sample->typed->len; part++) {
        span printed = transcript_printed(sample, part);
        for (size_t at = printed.start; at < printed.end;)
            at += append_next(task, chosen, text + at, printed.end - at, own->text);
        if (part == sample->typed->len)
            break;
        span typed = g_array_index(sample->typed, span, part);
        span moved = {own->text->len, own->text->len + typed.end - typed.start};
        g_string_append_len(own->text, text + typed.start, (gssize)(typed.end - typed.start));
        g_array_append_val(own->typed, moved);
    }
    return own;
}
