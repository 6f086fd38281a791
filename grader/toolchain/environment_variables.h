/* The environment variables of a program, a Makefile and their commands. They are those that any
 * terminal has, with the same values on every machine. */
#ifndef TOOLCHAIN_ENVIRONMENT_VARIABLES_H
#define TOOLCHAIN_ENVIRONMENT_VARIABLES_H

#include "sandbox/sandbox.h"

void environment_add(sandbox_spec *spec);

/* A command has no runtime. So it is loaded with this small library, in which to look up the user.
 * support_code.c builds it. */
#define ENVIRONMENT_LIBRARY "librpskit-commands.so"
void environment_add_for_commands(sandbox_spec *spec);

#endif
