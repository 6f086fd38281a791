#include "report/class/similar_pairs.h"

#include "base/fatal.h"
#include "base/files.h"
#include "book/grades/similar_programs.h"
#include "book/store/book_settings.h"
#include "report/class/class_results.h"

#include <math.h>

enum { MOST_PAIRS = 40 };

#define EARLIER_WORK "earlier work "

bool similar_pairs_reads(const submitted_file *file)
{
    return file->hash && text_matches("\\.[ch]$", file->name);
}

static char *all_code(const term *state, const attempt *made)
{
    GString *code = g_string_new(NULL);
    EACH (submitted_file, file, made->graded) {
        g_autofree char *text =
            similar_pairs_reads(file) ? class_results_source(state, file) : NULL;
        if (text)
            g_string_append_printf(code, "%s\n", text);
    }
    return g_string_free(code, FALSE);
}

/* `folder` may be NULL. */
static GPtrArray *read_sources(const char *folder)
{
    GPtrArray *given = strings_new();
    g_autoptr(GPtrArray) names = folder ? files_list(folder) : strings_new();
    EACH (char, name, names) {
        g_autofree char *path = files_join(folder, name);
        g_autoptr(GString) text =
            text_matches("\\.[ch]$", name) ? files_try_read(path, 1 << 20) : NULL;
        if (text)
            strings_add(given, "%s", text->str);
    }
    return given;
}

static json_t *lines_to_json(GArray *lines)
{
    json_t *list = json_array();
    for (guint i = 0; i < lines->len; i++)
        json_array_append_new(list, json_integer(g_array_index(lines, int, i)));
    return list;
}

void similar_pairs_add_earlier(term *state, const char *folder)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *work = files_join(whole, "work");
    if (!files_is_folder(work))
        fatal("%s is no results folder: it has no work/ in it", folder);
    g_autofree char *name = g_strconcat(EARLIER_WORK, work, NULL);
    book_remember(state->book, name, work);
}

static void add_earlier(const term *state, const homework *due, GPtrArray *authors,
                        GPtrArray *sources)
{
    g_autoptr(GPtrArray) folders = book_recall_all(state->book, EARLIER_WORK);
    EACH (char, work, folders) {
        g_autofree char *folder = files_join(work, due->id);
        g_autofree char *results = g_path_get_dirname(work);
        g_autoptr(GPtrArray) ids = files_list(folder);
        EACH (char, id, ids) {
            g_autofree char *path = files_join(folder, id);
            g_autoptr(GPtrArray) texts = read_sources(path);
            g_autofree char *all = strings_join(texts, "\n");
            g_autofree char *author = g_strdup_printf("%s, in %s", id, files_base(results));
            g_ptr_array_add(authors, text_safe(author));
            g_ptr_array_add(sources, g_utf8_make_valid(all, -1));
        }
    }
}

static void add_pairs(GPtrArray *found, const term *state, const homework *due)
{
    g_autoptr(GPtrArray) authors = strings_new();
    g_autoptr(GPtrArray) sources = strings_new();
    g_autoptr(GPtrArray) groups = strings_new();
    EACH (student, person, state->students) {
        const attempt *made = person->listed ? term_grade(person, due)->counts : NULL;
        const char *group = made ? made->dated->group : NULL;
        /* A group's work is compared once, under its first member. */
        if (!made || (group && strings_contain(groups, group)))
            continue;
        if (group)
            strings_add(groups, "%s", group);
        strings_add(authors, "%s", person->id);
        g_ptr_array_add(sources, all_code(state, made));
    }
    guint present = sources->len;
    if (present > 0)
        add_earlier(state, due, authors, sources);
    g_autofree char *starter = due->task ? assignment_area(due->task, "starter") : NULL;
    g_autoptr(GPtrArray) given = read_sources(starter);
    /* Pairs within the earlier term are dropped, so more are asked for. */
    g_autoptr(GPtrArray) pairs = similar_find(sources, given, MOST_PAIRS + sources->len - present);
    guint most = found->len + MOST_PAIRS;
    EACH (similar_pair, pair, pairs)
        if (MIN(pair->first, pair->second) < present && found->len < most)
            g_ptr_array_add(
                found, json_pack("{ss* ss s[ss] so s[oo]}", "earlier",
                                 MAX(pair->first, pair->second) < present
                                     ? NULL
                                     : sources->pdata[MAX(pair->first, pair->second)],
                                 "assignment", due->id, "students", authors->pdata[pair->first],
                                 authors->pdata[pair->second], "score",
                                 json_of_number(round(100 * pair->score) / 100), "lines",
                                 lines_to_json(pair->lines[0]), lines_to_json(pair->lines[1])));
}

static int most_alike_first(const void *left, const void *right)
{
    double one = json_number_value(json_object_get(*(json_t *const *)left, "score"));
    double other = json_number_value(json_object_get(*(json_t *const *)right, "score"));
    return (one < other) - (one > other);
}

json_t *similar_pairs_find(const term *state)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    EACH (homework, due, state->homeworks)
        add_pairs(found, state, due);
    g_ptr_array_sort(found, most_alike_first);
    json_t *all = json_array();
    EACH (json_t, pair, found)
        json_array_append_new(all, pair);
    return all;
}
