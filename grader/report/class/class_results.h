/* A class's results, as each kind of reader wants them. */
#ifndef REPORT_CLASS_CLASS_RESULTS_H
#define REPORT_CLASS_CLASS_RESULTS_H

#include "book/store/term_state.h"

/* The term, and what one run has asked to see of it. */
typedef struct {
    const term *state;
    GPtrArray *students; /* those who are listed */
    GPtrArray *columns;  /* of homework: those in grades.csv */
    GPtrArray *missing;  /* a line for each enrolled student with none of the work in hand */
    gint64 seed;
} class_results;

class_results *class_results_new(const term *state, gint64 seed);
void class_results_free(class_results *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(class_results, class_results_free)

/* `similar` is from similar_pairs_find. */
char *class_results_json(const class_results *room, json_t *similar);
char *class_results_page(const class_results *room, json_t *similar);
json_t *class_results_page_data(const class_results *room, json_t *similar);
#define CLASS_PAGE_FRAME "report/class/pages/class.html"
char *class_results_grades_csv(const class_results *room);
char *class_results_decisions_csv(const class_results *room);

/* The marks that are still to be given, as rows of an overrides file with no values. */
char *class_results_marking_sheet(const term *state);

/* A line for each assignment, and for whatever the instructor must not miss. */
char *class_results_summary(const class_results *room);

/* A file from the book, as UTF-8 text. */
char *class_results_source(const term *state, const submitted_file *file);

/* One student's report. It says nothing about anyone else. */
char *class_results_feedback(const term *state, const student *person);

/* An id as a name in feedback/ or work/, and a file's name in work/. */
char *class_results_safe_name(const char *id, const char *ending);
char *class_results_work_name(const submitted_file *file);

/* The code of the attempt that counts, and the files for checks by hand. */
GPtrArray *class_results_files_that_count(const grade *standing);

/* Each attempt, decision and change of score, and where it came from. */
char *class_results_history(const term *state, const student *person);

#endif
