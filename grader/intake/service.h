/* What differs between one course system and the next. Each has a file in services/, and a row in
 * service.c. A function that it does not need is NULL. */
#ifndef INTAKE_SERVICE_H
#define INTAKE_SERVICE_H

#include "intake/entry_record.h"
#include "intake/roster.h"

struct course_system {
    const char *name, *title;

    /* Whose an entry at the top of its download is. NULL if it does not name things so. */
    ownership *(*read_entry)(const char *entry, bool is_folder, const surroundings *around);

    /* Whether the sheet is its export. If so, it fills in what is particular to it. */
    bool (*read_export)(roster *list);

    /* What the teacher calls a column, with its maximum if the export states one. NULL unless
     * grades can be imported there. */
    char *(*read_column)(const roster *list, int column, double *most);

    /* Lays out the import file. Each row starts with the student's own cells. */
    void (*add_identity)(GPtrArray *cells, const roster *list, const sheet_row *row);
    void (*finish_import)(GPtrArray *rows, const roster *list, GArray *columns);
    bool adds_columns; /* for an assignment that has none */
    bool takes_blank_and_excuse;
    bool quotes_all;

    /* The name under which it takes feedback back, or NULL if it cannot for this delivery. */
    char *(*name_feedback)(const delivery *handed);
    bool shows_feedback_as_source;
};

typedef struct {
    int column; /* in the export, or -1 */
    double most;
} import_column;

extern const course_system canvas_system, moodle_system, blackboard_system, brightspace_system,
    gradescope_system;

/* By `service`, so the first is NULL. */
extern const course_system *const course_systems[SERVICES];

/* For add_identity: the row's cells under the headings that match, in the order of the patterns. */
void service_copy_cells(GPtrArray *cells, const roster *list, const sheet_row *row,
                        const char *const *headings);

#endif
