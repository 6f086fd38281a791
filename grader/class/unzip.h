#ifndef CLASS_UNZIP_H
#define CLASS_UNZIP_H

#include <glib.h>

/* Unpacks a zip into an empty folder. Adds a line to `refused` for each entry that it leaves out.
 * Links become plain files. Fatal if the file is not a zip, or is past the limits as a whole. */
void unzip(const char *path, const char *folder, GPtrArray *refused);

#endif
