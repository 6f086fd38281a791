/* What the sandbox's files share. Functions marked "child" run between vfork and exec: they may
 * only make system calls, and they return false with errno set. */
#ifndef SANDBOX_INTERNAL_H
#define SANDBOX_INTERNAL_H

#include "sandbox/sandbox.h"

void boundary_init(GPtrArray *more_libraries, GPtrArray *more_tools);
/* Gives the folder to a user of its own where that is the boundary. Returns the user, or 0. */
uid_t boundary_lend(const char *folder);
/* child */
bool boundary_enter(const sandbox_spec *spec, uid_t user);

void filter_init(void);
/* child: the one exec that the filter allows a program. It returns only on failure. */
bool filter_exec(const sandbox_spec *spec, const char *path);

/* The descriptors that a process starts with. 0 stands for /dev/null. */
typedef struct {
    int input, output, errors, report, lifeline, home;
    const char *start; /* the working folder, if it is not the spec's */
} spawn_files;

pid_t spawn(const sandbox_spec *spec, spawn_files files);

typedef struct home home;
home *home_open(const char *supplied, uid_t user);
const char *home_path(const home *place);
int home_socket(const home *place, bool for_program);
/* Answers one request, if there is one. */
void home_serve(home *place, sandbox_outcome *outcome);
bool home_is_overfull(const home *place);
/* The folder itself passes to the outcome. */
void home_close(home *place, sandbox_outcome *outcome);

/* Fatal if the machine's limits leave no way to run a sanitized program. */
void limits_init(void);
/* No process may make a file larger than this. */
size_t limits_file_size(void);
/* child */
bool limits_enter(const sandbox_spec *spec);

#endif
