/* Reads a zip's entries as submitted files, within limits. */
#ifndef INTAKE_UNPACK_H
#define INTAKE_UNPACK_H

#include "compile/submitted_files.h"

/* No file that is larger is kept. */
enum { MOST_FILE_BYTES = 100 << 20 };
#define TOO_LARGE_TO_KEEP "is larger than the limit of 100 MB"

/* What a download may still expand to, with the students' own zips in it. */
typedef struct {
    guint64 entries, bytes;
} zip_allowance;

#define ZIP_ALLOWANCE ((zip_allowance){200000, (guint64)4 << 30})

/* Unpacks a zip into an empty folder, and adds the entries that it leaves out to `refused`. Links
 * become plain files. Returns why the whole cannot be opened, or NULL. */
const char *unzip(const char *path, const char *folder, zip_allowance *left, GPtrArray *refused);

#endif
