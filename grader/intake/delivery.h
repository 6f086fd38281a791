/* One student's files from one download, as handed in at one moment. */
#ifndef INTAKE_DELIVERY_H
#define INTAKE_DELIVERY_H

#include "course/result.h"
#include "submission/submitted_files.h"

/* A course system's name, interned; or NULL for a plain folder. The book has rules for these. */
typedef const char *service;
#define SERVICE_CANVAS g_intern_static_string("canvas")
#define SERVICE_MOODLE g_intern_static_string("moodle")
#define SERVICE_GRADESCOPE g_intern_static_string("gradescope")

typedef struct {
    record_stamp stamp;
    char *student; /* the id that the download gives; "" if it does not say whose this is */
    char *name;    /* or NULL */
    service via;
    gint64 participant;   /* the service's number for this student in one assignment, or 0 */
    char *group, *sender; /* if it is a group's: its name, and the id that the download gave */
    char *origin;         /* the download's path */
    char *place;          /* the student's own folder within it, unless it is a zip */
    gint64 time;          /* when it was handed in, or 0: see delivery_instant */
    bool late;
    GPtrArray *meant_for; /* the ids in --assign, when it was given */
    GPtrArray *files;     /* of submitted_file */
    bool is_on_trust;  /* it has been graded with no question about its owner or its assignment */
    bool is_namesakes; /* two students have its name, and earlier work under it is matched */

    /* Results folders of format 1 kept a verdict and what was built, but no source. */
    result *inherited;
    char *library; /* its hash */
    gint64 rank;
    char *excluded; /* as JSON: see book/store/term_state.h */

    gint64 outdated_at; /* when the service says that something newer came, or 0 */
    gint64 own_due;     /* the student's due date, by the service's worksheet; or 0 */
    bool given;         /* it is in one of this run's downloads */
} delivery;

extern const shape delivery_shape;

/* When the delivery was handed in, or 0. Gradescope's `time` is an instant, and the others' a wall
 * time. */
gint64 delivery_instant(const delivery *handed);

/* Whether the delivery came from a course system, in a download given for other assignments. */
bool delivery_is_for_another(const delivery *handed, const char *assignment_id);

/* The file that an instructor means by `name`, or NULL. `*rival` is another that it could be. */
submitted_file *delivery_find(const delivery *handed, const char *name, submitted_file **rival);

#endif
