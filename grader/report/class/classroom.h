/* A class's results, as each kind of reader wants them. */
#ifndef REPORT_CLASS_CLASSROOM_H
#define REPORT_CLASS_CLASSROOM_H

#include "book/store/term_state.h"

/* The term, and what one run has asked to see of it. */
typedef struct {
    const term *state;
    GPtrArray *students; /* those who are listed */
    GPtrArray *columns;  /* of homework: those in grades.csv */
    GPtrArray *missing;  /* a line for each enrolled student with none of the work in hand */
    gint64 seed;
} classroom;

classroom *classroom_new(const term *state, gint64 seed);
void classroom_free(classroom *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(classroom, classroom_free)

/* `similar` is from similar_pairs_find. */
char *classroom_json(const classroom *room, json_t *similar);
char *classroom_page(const classroom *room, json_t *similar);
json_t *classroom_page_data(const classroom *room, json_t *similar);
#define CLASS_PAGE_FRAME "report/class/pages/class.html"
char *classroom_grades_csv(const classroom *room);
char *classroom_decisions_csv(const classroom *room);

/* The marks that are still to be given, as rows of an overrides file with no values. */
char *classroom_marking_sheet(const term *state);

/* A line for each assignment, and for whatever the instructor must not miss. */
char *classroom_summary(const classroom *room);

/* A file from the book, as UTF-8 text. */
char *classroom_source(const term *state, const submitted_file *file);

/* One student's report. It says nothing about anyone else. */
char *classroom_feedback(const term *state, const student *person);

/* An id as a name in feedback/ or work/, and a file's name in work/. */
char *classroom_safe_name(const char *id, const char *ending);
char *classroom_work_name(const submitted_file *file);

/* The code of the attempt that counts, and the files for checks by hand. */
GPtrArray *classroom_files_that_count(const grade *standing);

/* Each attempt, decision and change of score, and where it came from. */
char *classroom_history(const term *state, const student *person);

#endif
