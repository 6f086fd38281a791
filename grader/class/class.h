/* A class: who is in it, what they handed in, and their grades. */
#ifndef CLASS_CLASS_H
#define CLASS_CLASS_H

#include "build/handed.h"
#include "model/assignment.h"
#include "model/result.h"

typedef struct {
    char *id;
    char *name; /* NULL where only the id is known */
    GPtrArray *files;
    bool is_listed;      /* in one of this run's downloads, or on the roster */
    GPtrArray *ungraded; /* a line for each of this run's files that no assignment knew */
    GPtrArray *aliases;  /* other ids, from the roster */
    /* By assignment id: {"result", "key", "origin", "attempt", "participant"}, and "excluded" for a
     * strategy. `work` starts as this run's, and ends with what is kept from `earlier` too. */
    json_t *work, *earlier;
} student;

typedef struct {
    GPtrArray *students; /* in order of id, after class_sort */
    GPtrArray *departed; /* ids that only earlier runs knew, which overrides may still name */
    GHashTable *by_id;
    GPtrArray *origins;    /* the downloads' absolute paths */
    GPtrArray *unassigned; /* a line for each file that was not graded, and why */
    GPtrArray *missing;    /* on the roster, with nothing handed in */
    GPtrArray *notices;    /* about this run alone */
} class_list;

class_list *class_new(void);
void class_free(class_list *everyone);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(class_list, class_free)

/* Finds the student, or adds one. */
student *class_student(class_list *everyone, const char *id);
void class_sort(class_list *everyone);

/* The student's result for an assignment, or NULL. */
json_t *student_result(const student *person, const assignment *task);

/* Whether a piece of `work` came from one of this run's downloads. */
bool class_has_origin(const class_list *everyone, const json_t *work);

/* Whether anyone has a result for it. */
bool class_has_results(const class_list *everyone, const assignment *task);

/* The contents of class.json, with a column for each of `columns`. */
json_t *class_to_json(const class_list *everyone, GPtrArray *columns, guint64 seed);

#endif
