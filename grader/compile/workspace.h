/* A folder that holds one submission's files, and in which tools are run on them. */
#ifndef COMPILE_WORKSPACE_H
#define COMPILE_WORKSPACE_H

#include "compile/machine_trouble.h"
#include "sandbox/sandbox.h"
#include "submission/submission.h"

typedef struct {
    const submission *work;
    char *folder; /* the main file's, in which tools are run */
    char *top;    /* `folder`, or the folder above it that holds all the files */
    machine_trouble *trouble;
    sandbox_pool *pool; /* NULL until a program has been linked that may use one */
} workspace;

/* If `shared` is not NULL, this workspace's trouble is noted there. */
workspace *workspace_new(const submission *work, machine_trouble *shared);
void workspace_free(workspace *space);

/* Writes a file into the folder. `size` may be -1 for text. */
void workspace_put(const workspace *space, const char *name, const char *bytes, gssize size);
bool workspace_has(const workspace *space, const char *name);

/* `name` may be absolute. Empty if there is no such file. */
GString *workspace_read(const workspace *space, const char *name);

/* Copies a file out to `path`, if the file exists. */
void workspace_keep(const workspace *space, const char *name, const char *path);

/* Each returns NULL, or else the tool's failure. `printed` and `warnings` may be NULL. */
sandbox_outcome *workspace_try_tool(const workspace *space, GPtrArray *command, GString *printed);
sandbox_outcome *workspace_make(const workspace *space, GPtrArray *command, const char *output,
                                GString *warnings);

/* For a tool that must not fail: if it does, that is trouble. */
sandbox_outcome *workspace_run_tool(const workspace *space, GPtrArray *command);

/* The text of a file that the compiler names, or NULL if it is not the student's. */
const char *workspace_source(const workspace *space, const char *as_given);

/* The student's own name, with its folders, for a file that the compiler names. */
char *workspace_shown_name(const workspace *space, const char *as_given);

/* Changes a finding's file from the compiler's name to the student's, and quotes its line. A place
 * that is not in the student's files is cleared. */
void workspace_quote(const workspace *space, finding *found);

/* A finding with no message, which only names and quotes a line. */
finding *workspace_place(const workspace *space, const char *file, int line);

#endif
