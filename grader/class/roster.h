/* Who is enrolled: a Canvas gradebook export, or a plain list of ids and names. */
#ifndef CLASS_ROSTER_H
#define CLASS_ROSTER_H

#include "class/class.h"
#include "class/sheet.h"

typedef struct {
    const sheet_row *row;
    char *id, *name;
    GPtrArray *ids;      /* every id that the row gives */
    GPtrArray *students; /* those in the class who are this person */
} enrolment;

typedef struct {
    sheet *table;
    bool from_canvas;
    const sheet_row *points_possible; /* or NULL */
    GPtrArray *enrolments;
} roster;

roster *roster_read(const char *path);
void roster_free(roster *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(roster, roster_free)

/* Matches the class to the roster, by id and then by name, and adds those who are missing. */
void roster_match(roster *list, class_list *everyone);

/* Fills the class's `missing` with those who have no result for any of the assignments. */
void roster_list_missing(const roster *list, class_list *everyone, GPtrArray *tasks);

/* A name or id, with its letter case, accents, punctuation and order of words left out. */
char *roster_name_key(const char *name);

/* The rows of a CSV that Canvas imports, each a list of strings. */
GPtrArray *roster_import_rows(const roster *list, class_list *everyone, GPtrArray *tasks);

#endif
