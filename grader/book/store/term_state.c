#include "book/store/term_state.h"

#include "book/store/book_settings.h"
#include "course/course.h"
#include "intake/roster_file.h"

#include <string.h>

static const field item_fields[] = {
    {MEMBER(item, id), FIELD_TEXT},
    {MEMBER(item, student), FIELD_TEXT},
    {MEMBER(item, assignment), FIELD_TEXT},
    {MEMBER(item, kind), FIELD_TEXT},
    {MEMBER(item, message), FIELD_TEXT},
    {MEMBER(item, cell), FIELD_TEXT},
    {0},
};
const shape item_shape = {sizeof(item), item_fields};

static void attempt_free(void *item)
{
    attempt *made = item;
    g_ptr_array_unref(made->code);
    g_ptr_array_unref(made->attachments);
    g_ptr_array_unref(made->readings);
    g_free(made->work);
    g_free(made);
}

static void free_grade(void *item)
{
    grade *standing = item;
    g_ptr_array_unref(standing->attempts);
    g_ptr_array_unref(standing->decisions);
    g_ptr_array_unref(standing->scores);
    g_ptr_array_unref(standing->inherited);
    g_clear_pointer(&standing->group, g_ptr_array_unref);
    g_clear_pointer(&standing->new_decisions, g_ptr_array_unref);
    result_free(standing->final);
    g_free(standing);
}

student *student_new(const term *state, const char *id)
{
    student *person = g_new(student, 1);
    *person = (student){.id = g_strdup(id),
                        .keys = strings_new(),
                        .deliveries = g_ptr_array_new(),
                        .decisions = g_ptr_array_new(),
                        .grades = g_ptr_array_new_with_free_func(free_grade),
                        .enrolments = g_ptr_array_new(),
                        .ungraded = strings_new()};
    EACH (homework, due, state->homeworks) {
        grade blank = {person,
                       due,
                       g_ptr_array_new_with_free_func(attempt_free),
                       g_ptr_array_new(),
                       g_ptr_array_new(),
                       .scores = g_ptr_array_new()};
        g_ptr_array_add(person->grades, g_memdup2(&blank, sizeof blank));
    }
    return person;
}

void student_exclude(student *person, const exclusion *why)
{
    exclusion *old = person->excluded;
    person->excluded =
        why ? g_memdup2(&(exclusion){g_strdup(why->cause), g_strdup(why->message),
                                     g_strdup(why->aside), json_incref(why->details)},
                        sizeof *why)
            : NULL;
    if (!old)
        return;
    g_free(old->cause);
    g_free(old->message);
    g_free(old->aside);
    json_decref(old->details);
    g_free(old);
}

void student_free(void *item)
{
    student *person = item;
    GPtrArray *lists[] = {person->keys,   person->deliveries, person->decisions,
                          person->grades, person->ungraded,   person->enrolments};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    student_exclude(person, NULL);
    g_free(person->id);
    g_free(person->doubt);
    g_free(person->placing);
    g_free(person);
}

static void free_homework(void *item)
{
    homework *due = item;
    record_free(&edition_shape, due->current);
    g_free(due->policy.column);
    g_free(due);
}

static void free_item(void *needed)
{
    record_free(&item_shape, needed);
}

static homework *homework_for(term *state, const char *id)
{
    EACH (homework, due, state->homeworks)
        if (g_ascii_strcasecmp(due->id, id) == 0)
            return due;
    homework *added = g_new0(homework, 1);
    added->id = id;
    g_ptr_array_add(state->homeworks, added);
    return added;
}

static void read_course(homework *due, assignment *task)
{
    edition *current = task->problem ? NULL : edition_of(task);
    /* Forgetting --course must not regrade a course's own 12.1 as the kit's. */
    if (due->in_force && due->in_force->outside && course_folders()->len == 1) {
        record_free(&edition_shape, current);
        return;
    }
    due->task = task;
    due->current = current;
    if (!current || !due->in_force)
        return;
    EACH (char, digest, due->in_force->starters)
        if (!strings_contain(current->starters, digest))
            strings_add(current->starters, "%s", digest);
}

static int compare_homeworks(const void *left, const void *right)
{
    return strverscmp((*(homework *const *)left)->id, (*(homework *const *)right)->id);
}

term *term_open(class_book *book, const contest *sequel)
{
    term *state = g_new(term, 1);
    *state = (term){.book = book,
                    .contest = sequel,
                    .homeworks = g_ptr_array_new_with_free_func(free_homework),
                    .students = g_ptr_array_new_with_free_func(student_free),
                    .by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    .by_alias = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    .sets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, student_free),
                    .delivery_keys = strings_new(),
                    .sources = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                                     (GDestroyNotify)g_ptr_array_unref),
                    .verdicts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                      (GDestroyNotify)result_free),
                    .dismissed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    .attention = g_ptr_array_new_with_free_func(free_item),
                    .unassigned = strings_new(),
                    .notices = strings_new()};
    EACH (edition, outline, book_log(book, LOG_EDITIONS))
        homework_for(state, outline->id)->in_force = outline;
    EACH (assignment, task, course_assignments())
        read_course(homework_for(state, task->id), task);
    g_ptr_array_sort(state->homeworks, compare_homeworks);
    guint index = 0;
    EACH (homework, due, state->homeworks) {
        due->index = index++;
        due->outline = due->current ? due->current : due->in_force;
    }
    if (book_recall(book, "roster"))
        state->roster = roster_parse("the roster", book_recall(book, "roster"));
    state->roster_is_fresh = book_recall(book, ROSTER_IS_FRESH);
    state->last_scored = book_recall_number(book, DECISIONS_SCORED);
    EACH (timing, stated, book_log(book, LOG_TIMINGS))
        timing_apply(stated, book_log(book, LOG_DELIVERIES));
    return state;
}

void term_close(term *state)
{
    GHashTable *tables[] = {state->by_key,   state->by_alias,  state->by_name, state->sources,
                            state->verdicts, state->dismissed, state->sets};
    GPtrArray *lists[] = {state->students,  state->homeworks,  state->delivery_keys,
                          state->attention, state->unassigned, state->notices};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_clear_pointer(&state->nobody, student_free);
    g_clear_pointer(&state->roster, roster_free);
    g_clear_pointer(&state->import, g_ptr_array_unref);
    book_close(state->book);
    g_free(state);
}

bool term_is_set(const char *key)
{
    return strcmp(key, "*") == 0 || g_str_has_prefix(key, "section:");
}

student *term_student(const term *state, const char *key)
{
    if (term_is_set(key) && !g_hash_table_contains(state->by_key, key)) {
        if (!g_hash_table_contains(state->sets, key)) {
            student *all = student_new(state, key);
            g_hash_table_insert(state->sets, all->id, all);
        }
        return g_hash_table_lookup(state->sets, key);
    }
    return *key ? g_hash_table_lookup(state->by_key, key) : state->nobody;
}

homework *term_homework(const term *state, const char *wanted)
{
    EACH (homework, due, state->homeworks)
        if (g_ascii_strcasecmp(due->id, wanted) == 0)
            return due;
    EACH (homework, due, state->homeworks)
        if (due->outline && g_ascii_strcasecmp(due->outline->name, wanted) == 0)
            return due;
    return NULL;
}

grade *term_grade(const student *person, const homework *due)
{
    return person->grades->pdata[due->index];
}

bool term_has_work(const term *state, const homework *due)
{
    EACH (student, person, state->students)
        if (term_grade(person, due)->attempts->len + term_grade(person, due)->decisions->len > 0)
            return true;
    return false;
}
