/* Reads the entries of a zip, tar or 7z archive as submitted files, within limits. */
#ifndef INTAKE_UNPACK_H
#define INTAKE_UNPACK_H

#include "submission/submitted_files.h"

/* No file that is larger is kept. */
enum { MOST_FILE_BYTES = 100 << 20 };
#define TOO_LARGE_TO_KEEP "is larger than the limit of 100 MB"

/* What a download may still expand to, with the students' own archives in it. */
typedef struct {
    guint64 entries, bytes;
} unpack_allowance;

#define UNPACK_ALLOWANCE ((unpack_allowance){200000, (guint64)4 << 30})

bool unpack_can_open(const char *name);

/* Unpacks an archive into an empty folder, and adds the entries that it leaves out to `refused`.
 * Links become plain files. Returns why the whole cannot be opened, or NULL. */
const char *unpack(const char *path, const char *folder, unpack_allowance *left,
                   GPtrArray *refused);

#endif
