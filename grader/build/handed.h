/* The files that a student handed in. */
#ifndef BUILD_HANDED_H
#define BUILD_HANDED_H

#include "model/text.h"

typedef struct {
    char *path;          /* on disk; NULL if it may not be read */
    const char *refusal; /* why not */
    char *shown;         /* the student's own name for it, with its folders */
    char *name;          /* in lower case, without its folders or a browser's " (1)" */
    const char *origin;  /* the download that it came in */
    gint64 attempt;      /* later is larger; 0 where the download does not say */
    gint64 participant;  /* tells namesakes in one Moodle assignment apart; otherwise 0 */
    bool whole_attempt;  /* a later attempt replaces it, whatever that one's files are called */
    bool late;
    bool accounted_for; /* some assignment knew what it is */
} handed_file;

GPtrArray *handed_list_new(void);

/* Adds one file. A link is followed only if it stays under `root`, which may be NULL. */
handed_file *handed_add(GPtrArray *files, const char *path, const char *shown, const char *root);

/* Adds all the files under a folder, but for litter and the kit's own folders. */
void handed_add_folder(GPtrArray *files, const char *folder);

/* Whether an editor or a file manager made this, and not the student. */
bool handed_is_litter(const char *name);

bool handed_is_archive(const handed_file *file);

/* The `name` of a file that is shown as `shown`. */
char *handed_plain_name(const char *shown);

#endif
