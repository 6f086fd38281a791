/* Asks each course system whose an entry at the top of a download is. */
#ifndef INTAKE_FIND_OWNER_H
#define INTAKE_FIND_OWNER_H

#include "intake/entry_record.h"

/* Returns NULL unless the entry is named as a course system does, or is a file that is
 * named for its author. */
ownership *owner_from_name(const char *entry, bool is_folder, const surroundings *around);

#endif
