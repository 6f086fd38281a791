/* Whether a file is something that can be given to the compiler. */
#ifndef SUBMISSION_SOURCE_VALIDITY_H
#define SUBMISSION_SOURCE_VALIDITY_H

#include "course/result.h"
#include "submission/submitted_files.h"

enum { MOST_SOURCE_BYTES = 4 << 20 };

/* The file's bytes, cut off one byte past MOST_SOURCE_BYTES. Empty if the file cannot be read. */
GString *source_read(const submitted_file *file);

/* A bad-file finding, or NULL. */
finding *source_problem(const submitted_file *file, const GString *bytes);

/* Equal for two files that are the same, but for line ends and a byte-order mark. */
char *source_digest(const GString *bytes);
bool source_same(const GString *one, const GString *other);

#endif
