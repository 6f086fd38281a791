#include "book/store/policy.h"

#include "base/fatal.h"
#include "base/files.h"
#include "base/ini.h"
#include "base/time.h"
#include "book/store/book_settings.h"

/* The setting that holds the machine's time zone from when the book was begun. */
#define FIRST_ZONE "zone"

static gint64 read_time(ini *file, const char *key)
{
    g_autofree char *text = ini_take(file, key, false);
    if (text && !time_parse(text))
        ini_reject(file, key, TIME_ADVICE ", not \"%s\"", text);
    return text ? time_parse(text) : 0;
}

static int read_count(ini *file, const char *key, const char *unit)
{
    g_autofree char *text = ini_take(file, key, false);
    g_autofree char *form = g_strdup_printf("(?i)^\\d{1,5} *(%s?)?$", unit);
    if (text && !text_matches(form, text))
        ini_reject(file, key, "give a whole number of %s, not \"%s\"", unit, text);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : 0;
}

static rules read_section(ini *file)
{
    static const char *const ways[] = {"newest", "best", NULL};
    static const char *const units[] = {"day", "hour", NULL};
    g_autofree char *penalty = ini_take(file, "late_penalty", false);
    rules read = {.given = true,
                  .due = read_time(file, "due"),
                  .cutoff = read_time(file, "cutoff"),
                  .late_penalty =
                      penalty ? g_ascii_strtod(g_strdelimit(penalty, ",", '.'), NULL) : 0,
                  .is_hourly = ini_take_word(file, "late_unit", units, false),
                  .grace = read_count(file, "grace", "minutes"),
                  .best_counts = ini_take_word(file, "counts", ways, false),
                  .column = ini_take(file, "column", false)};
    if (read.cutoff && read.cutoff < read.due)
        ini_reject(file, "cutoff", "it cannot come before due");
    if (penalty && (!text_matches("^\\d+(\\.\\d+)? *%?$", penalty) || read.late_penalty > 100))
        ini_reject(file, "late_penalty", "give a percentage from 0 to 100");
    ini_end_section(file);
    return read;
}

static void apply(term *state, ini *file)
{
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    EACH (homework, due, state->homeworks) {
        g_free(due->policy.column);
        due->policy = (rules){0};
    }
    state->late_days = 0;
    state->has_zone = false;
    if (!time_use_zone(book_recall(state->book, FIRST_ZONE)))
        fatal("this machine does not know the book's time zone, %s: install tzdata",
              book_recall(state->book, FIRST_ZONE));
    for (char **section = file->sections; *section; section++) {
        file->section = *section;
        g_autofree char *id = g_strstrip(g_strdup(*section));
        homework *due = term_homework(state, id);
        if (!due && g_ascii_strcasecmp(id, "term") == 0) {
            state->late_days = read_count(file, "late_days", "days");
            g_autofree char *zone = ini_take(file, "timezone", false);
            if (zone && !(text_matches("^(UTC|\\w+/[\\w/+-]+)$", zone) && time_use_zone(zone)))
                ini_reject(file, "timezone", "give a zone's name, such as America/New_York");
            state->has_zone = zone;
            ini_end_section(file);
            continue;
        }
        if (!due || g_ptr_array_find(seen, due, NULL)) {
            ini_reject(file, "heading",
                       due ? "this assignment is there twice" : "there is no such assignment");
            continue;
        }
        due->policy = read_section(file);
        g_ptr_array_add(seen, due);
    }
}

void policy_give(term *state, const char *path)
{
    g_autoptr(ini) file = ini_open(path, NULL);
    g_autoptr(GPtrArray) had_rules = g_ptr_array_new();
    EACH (homework, due, state->homeworks)
        if (due->policy.given)
            g_ptr_array_add(had_rules, due);
    apply(state, file);
    if (file->problem)
        fatal("%s", file->problem);
    EACH (homework, due, had_rules)
        if (!due->policy.given)
            strings_add(state->notices,
                        "The new policy has no [%s], so that assignment has no rules now.",
                        due->id);
    g_autoptr(GString) text = files_read(path);
    book_remember(state->book, "policy", text->str);
}

void policy_keep_zone(term *state)
{
    if (!book_recall(state->book, FIRST_ZONE) && !state->has_zone)
        book_remember(state->book, FIRST_ZONE, time_zone_name());
}

void policy_recall(term *state)
{
    /* Errors are ignored. The policy was checked when it was given, but may name an assignment that
     * this run does not know. */
    g_autoptr(GString) text = g_string_new(book_recall(state->book, "policy"));
    g_autoptr(ini) file = ini_open("the policy", text);
    apply(state, file);
}
