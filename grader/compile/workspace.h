/* A folder in which one submission is built and run. */
#ifndef COMPILE_WORKSPACE_H
#define COMPILE_WORKSPACE_H

#include "compile/submission.h"
#include "compile/trouble.h"

/* What the student's file is called there, so that its own name never reaches a command line. */
#define SOURCE_NAME "submission.c"

/* And a file of the course's that must be compiled with the student's headers. */
#define COURSE_FILE_NAME "course-file.c"

typedef enum {
    BUILD_FILLED, /* memory that was never set holds a pattern */
    BUILD_ZEROED, /* it holds 0 */
    BUILD_EDITED, /* so too, with single edits, and plain: see edits.h */
} build_kind;

/* The first comparison of each width with what looks like the pattern: see explain/unset.h. A crash
 * proves nothing, but can say where. */
enum { LEAD_BYTE, LEAD_WIDE, LEAD_CRASH, LEADS };
typedef struct {
    char *program, *report;
} unset_lead;

typedef struct workspace {
    const submission *work;
    char *folder;
    bool coverage; /* count the lines that run */
    bool strict;   /* it compiles only without Linux's additions to the standard headers */
    GPtrArray *sources, *objects; /* their names in the folder */
    GPtrArray *provided;          /* the course's objects */
    GPtrArray *case_log;   /* if not NULL, only visible cases are run, and each adds a line to it */
    const char *only_case; /* the name of the one to run; or NULL */
    build_kind kind;
    bool is_plain;     /* without the checks on memory, which cost time and memory themselves */
    bool has_hung;     /* a plain build of it has passed the time limit too */
    bool has_own_fill; /* some variable was given UNSET_MARK */
    GPtrArray *built;  /* the files that the objects were made from */
    char edit[24];     /* BUILD_EDITED: the setting that chooses one */
    bool is_bounded;   /* and a run may do only so much */
    GString *reports;  /* if not NULL, each run's is added */
    guint *runs;
    unset_lead *leads; /* by LEAD_ */
    GString *warnings;
    GPtrArray *notes;
    trouble *trouble;
} workspace;

workspace *workspace_new(const submission *work, bool coverage);
/* Another for the same submission, once that has compiled. */
workspace *workspace_like(const workspace *other, build_kind kind);
void workspace_free(workspace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workspace, workspace_free)

/* Writes a file into the folder. `size` may be -1 for text. */
void workspace_put(const workspace *space, const char *name, const char *bytes, gssize size);

/* Copies one out, if it is there. */
void workspace_keep(const workspace *space, const char *name, const char *path);

/* The compiler, set for the student's language. The second adds the checks on memory. */
GPtrArray *workspace_command(const workspace *space);
GPtrArray *workspace_checked_command(const workspace *space);

/* These return NULL, or else the tool's failure. The first makes the `objects` and `warnings`. */
sandbox_outcome *workspace_compile(workspace *space, const char *warning_options);
sandbox_outcome *workspace_compile_course_file(const workspace *space, const char *text,
                                               const char *object);
sandbox_outcome *workspace_compile_provided(workspace *space);
sandbox_outcome *workspace_try_tool(const workspace *space, GPtrArray *command, GString *printed);
sandbox_outcome *workspace_build(const workspace *space, GPtrArray *command, const char *output,
                                 GString *warnings);
sandbox_outcome *workspace_link(const workspace *space, GPtrArray *command, const char *output);

/* Links a sanitized program. The `first` files and options come before the student's objects. */
sandbox_outcome *workspace_link_program(const workspace *space, GPtrArray *first,
                                        const char *output);

bool workspace_links_sanitizer(const workspace *space);

/* A sanitized run in this folder, under the usual limits. */
sandbox_spec workspace_spec(const workspace *space, const char *const *argv);

/* Adds to a run's environment. The runtime knows these: */
void workspace_set(sandbox_spec *spec, const char *setting);
#define RUN_READS_FILE "RUN_f=1" /* input is not typed, and output is buffered */
#define RUN_UNBUFFERED "RUN_u=1" /* but for this */
#define RUN_ENDS_INPUT "RUN_e=1" /* typed input is followed by end of input */
#define RUN_BY_HAND "RUN_h=1"    /* the first fault ends it */
#define RUN_BOUNDED "RUN_b=1"
#define RUN_COUNTS_LEAKS "RUN_l=1"

/* These note any trouble that is the machine's. The tool is one that must not fail. */
sandbox_outcome *workspace_run(const workspace *space, const sandbox_spec *spec);
sandbox_outcome *workspace_note_run(const workspace *space, const sandbox_spec *spec,
                                    sandbox_outcome *outcome);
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
