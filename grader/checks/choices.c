#include "checks/choices.h"

#include <string.h>

enum { LONGEST_CHOICE = 300, MOST_SEARCHED = 8000 };

GPtrArray *choices_learn(const assignment *task, const transcript *got)
{
    GPtrArray *chosen = strings_new();
    g_autofree char *start = g_strndup(got->text->str, MOST_SEARCHED);
    EACH (free_choice, choice, task->choices) {
        g_auto(GStrv) found = text_match(choice->pattern, start);
        bool usable = found && *g_strstrip(found[1]) && strlen(found[1]) <= LONGEST_CHOICE &&
                      !strpbrk(found[1], "\r\n");
        g_ptr_array_add(chosen, g_strdup(usable ? found[1] : choice->sample));
    }
    return chosen;
}

finding *choices_clash(GPtrArray *chosen)
{
    for (guint i = 0; i < chosen->len; i++)
        for (guint j = 0; j < i; j++)
            if (strcmp(chosen->pdata[i], chosen->pdata[j]) == 0) {
                g_autofree char *safe = text_brief(chosen->pdata[i], 80);
                return finding_new(CAUSE_WRONG_OUTPUT,
                                   "The names that you choose must differ, but two are \"%s\".",
                                   safe);
            }
    return NULL;
}

/* Returns how many bytes of the sample it took. */
static size_t append_next(const assignment *task, GPtrArray *chosen, const char *at, size_t left,
                          GString *text)
{
    for (guint i = 0; i < task->choices->len; i++) {
        const char *sample = ((free_choice *)task->choices->pdata[i])->sample;
        if (strlen(sample) <= left && strncmp(at, sample, strlen(sample)) == 0) {
            g_string_append(text, chosen->pdata[i]);
            return strlen(sample);
        }
    }
    g_string_append_c(text, *at);
    return 1;
}

transcript *choices_apply(const assignment *task, GPtrArray *chosen, const transcript *sample)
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
