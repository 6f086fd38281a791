/* A folder in which one submission is built and run. */
#ifndef COMPILE_WORKSPACE_H
#define COMPILE_WORKSPACE_H

#include "compile/submission.h"
#include "compile/trouble.h"

/* What the student's file is called there, so that its own name never reaches a command line. */
#define SOURCE_NAME "submission.c"

/* A strategy's two builds: with the sanitizer, and optimised, as it plays in the tournament. */
#define CHECKED_LIBRARY "checked.so"
#define PLAIN_LIBRARY "plain.so"

typedef struct {
    const submission *work;
    char *folder;
    bool coverage; /* count the lines that run */
    bool strict;   /* it compiles only without Linux's additions to the standard headers */
    char *preprocessed;
    GPtrArray *notes;
    trouble *trouble;
} workspace;

workspace *workspace_new(const submission *work, bool coverage);
void workspace_free(workspace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workspace, workspace_free)

/* These return what is wrong, or NULL. Compile first: it adds warnings to the notes. */
finding *workspace_compile(workspace *space);
finding *workspace_link(const workspace *space, const test_suite *suite);
finding *workspace_build_plain_library(const workspace *space);

/* Links BY_HAND_PROGRAM. Where two files define a name, the `first` ones win over the student's. */
#define BY_HAND_PROGRAM "program.out"
finding *workspace_link_by_hand(const workspace *space, GPtrArray *first, const char *libraries);

/* The file that workspace_link makes, relative to the folder. */
char *workspace_program(const test_suite *suite);

/* A sanitized run in this folder, under the usual limits. */
sandbox_spec workspace_spec(const workspace *space, const char *const *argv);

/* These note any trouble that is the machine's. The tool is one that must not fail. */
sandbox_outcome *workspace_run(const workspace *space, const sandbox_spec *spec);
sandbox_outcome *workspace_run_tool(const workspace *space, GPtrArray *command);

/* Fatal if there has been trouble that is not the submission's own. */
void workspace_require_no_trouble(const workspace *space);

/* Fatal unless a program that is known to be right can be built and run here. */
void workspace_prove_machine(void);

/* The text of a file that the compiler names, or NULL if it is not the student's. */
const char *workspace_source(const workspace *space, const char *name);

/* Changes a finding's file from the compiler's name to the student's, and quotes its line. */
void workspace_quote(const workspace *space, finding *found);

#endif
