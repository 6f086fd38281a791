/* Who is enrolled: a Canvas gradebook export, or a plain list of ids and names. */
#ifndef INTAKE_ROSTER_H
#define INTAKE_ROSTER_H

#include "base/record.h"
#include "intake/sheet.h"

typedef struct {
    record_stamp stamp;
    char *id, *name;
    GPtrArray *ids; /* every id that the row gives, in lower case, and `id` first */
    bool from_canvas;
    const sheet_row *row; /* NULL once the roster has been replaced */
} enrolment;

extern const shape enrolment_shape;

typedef struct {
    sheet *table;
    bool from_canvas;
    const sheet_row *points_possible; /* or NULL */
    GPtrArray *enrolments;
} roster;

/* `text` is from sheet_load. */
roster *roster_parse(const char *path, const char *text);
void roster_free(roster *list);

#endif
