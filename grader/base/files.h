/* Files and folders. Unless it says otherwise, a function here is fatal when it fails. */
#ifndef BASE_FILES_H
#define BASE_FILES_H

#include <glib.h>
#include <stdbool.h>

char *files_join(const char *folder, const char *name);
const char *files_base(const char *path);
/* The way from one folder to a path. Both are absolute, and have no . or .. in them. */
char *files_relative(const char *folder, const char *path);
bool files_is_folder(const char *path);
bool files_exist(const char *path);

/* The first `most` bytes of a file, or NULL if it cannot be read. */
GString *files_try_read(const char *path, size_t most);
GString *files_read(const char *path);

/* A file that an author typed, which must be UTF-8. */
GString *files_read_text(const char *path);

/* Replaces the file in one step, so that a reader never sees half of it. */
void files_write(const char *path, const char *bytes, size_t size);
void files_write_text(const char *path, const char *text);

/* Each returns whether it worked. The file may be read and run by anyone who can reach it. */
bool files_try_copy(const char *from, const char *to);
bool files_try_write_program(const char *to, const GString *bytes);

/* Copies what is in a folder into another, which it makes if need be. Anyone may read the copies.
 */
void files_copy_folder(const char *from, const char *to);

/* Whether a word of the text, which may be NULL, is this path or a shell's pattern for it. A
 * script's comments do not count. */
bool files_named_in(const char *text, const char *path);

/* Makes the folder, and its parents, for the owner alone. */
void files_make_folder(const char *path);

/* Removes a file or a whole folder, as far as it can. Links are not followed. */
void files_remove(const char *path);

/* The sorted names in a folder, or none if it cannot be read. */
GPtrArray *files_list(const char *folder);

/* Adds the names and contents of everything under `path` to the checksum. */
void files_digest(GChecksum *checksum, const char *path);

/* The path of a file in the user's cache, which is safe to delete. It may not be writable. */
char *files_cache_path(const char *name);

/* The file's size and time, as a string that changes whenever the file is replaced. */
char *files_stamp(const char *path);

/* A private folder, made on first use and removed on exit, on fatal() and on Ctrl-C. */
const char *files_temp_root(void);

#endif
