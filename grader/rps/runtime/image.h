/* Fresh copies of a loaded strategy, so that each match has static variables of its own. */
#ifndef RPS_RUNTIME_IMAGE_H
#define RPS_RUNTIME_IMAGE_H

#include <stddef.h>

typedef struct {
    char *base;
    char *statics; /* all that the strategy can change */
    size_t statics_size;
} image;

/* Maps the library at LIBRARY_FD again, as it was before any of its code ran. `loaded` is where
 * dlopen put it. This costs a few system calls, where a second dlopen needs a second file. */
image image_copy(char *loaded);

void image_run_constructors(const image *copy);

#endif
