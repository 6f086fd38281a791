/* Takes away a program's ways to turn the checks on itself off. */
#ifndef COMPILE_SCRUB_H
#define COMPILE_SCRUB_H

#include <stdbool.h>

/* Misspells them, in place, in the preprocessor's output. Returns whether there were any. */
bool scrub_switches(char *preprocessed);

#endif
