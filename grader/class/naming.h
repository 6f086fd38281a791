/* What the name of an entry at the top of a download says about whose it is. */
#ifndef CLASS_NAMING_H
#define CLASS_NAMING_H

#include "model/text.h"

typedef struct {
    char *id;
    char *name; /* or NULL */
    char *file; /* the student's own name for it; NULL for a folder or the service's own record */
    gint64 attempt;
    bool whole_attempt;
    bool late;
} ownership;

/* `siblings` is every name at that level, which settles what one name leaves open. Returns NULL
 * unless it is named as Canvas, Moodle or Blackboard does, or is a strategy named for its author.
 */
ownership *naming_read(const char *entry, bool is_folder, GPtrArray *siblings);
void ownership_free(ownership *owner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ownership, ownership_free)

#endif
