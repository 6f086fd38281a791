/* Who is enrolled: a course system's export, or a plain list of ids and names. */
#ifndef INTAKE_ROSTER_H
#define INTAKE_ROSTER_H

#include "base/json_record.h"
#include "intake/csv_sheet.h"

typedef struct {
    record_stamp stamp;
    char *id, *name;
    char *section;  /* or NULL */
    GPtrArray *ids; /* every id that the row gives, in lower case, and `id` first */
    bool from_canvas;
    gint64 participant;   /* on a Moodle worksheet, or 0 */
    const sheet_row *row; /* NULL once the roster has been replaced */
} enrolment;

extern const shape enrolment_shape;

/* An id that a spreadsheet has turned into a number, such as 1.2E+11. */
#define SPOILT_NUMBER "(?i)^\\d([.,]\\d+)?e\\+\\d+$"

typedef struct {
    sheet *table;
    const char *system; /* its course system's name, interned; for a plain list, Canvas's */
    bool is_export;
    int name_column, group_column,
        key_column;                       /* or -1. The last is the id that an import must have */
    int participant_column, grade_column; /* of a worksheet, which is for one assignment; or -1 */
    int time_column, graded_column;       /* its times of the submission and of the grade; or -1 */
    GPtrArray *other_rows;                /* those that are no student's */
    const sheet_row *points_possible;     /* or NULL */
    int section_column, due_column;       /* or -1 */
    GPtrArray *enrolments;
    GHashTable *named; /* from each spelling of a name to how many have it */
} roster;

void roster_free(roster *list);

/* The name of the student's group, or "". */
const char *roster_group(const roster *list, const enrolment *person);

/* How many students have this name, in any spelling. `list` may be NULL. */
int roster_count_named(const roster *list, const char *name);

/* The id in a cell, or "" if a spreadsheet has spoilt it. */
char *roster_sound_id(const char *cell);

/* The number in a cell, which may have a decimal point or comma. -1 for anything else. */
double roster_number(const char *cell);

#endif
