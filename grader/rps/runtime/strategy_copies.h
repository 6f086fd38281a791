/* Fresh copies of a loaded strategy, so that each match has static variables of its own. */
#ifndef RPS_RUNTIME_STRATEGY_COPIES_H
#define RPS_RUNTIME_STRATEGY_COPIES_H

#include <stddef.h>

typedef struct {
    char *base;
    char *statics; /* all that the strategy can change */
    size_t statics_size;
} image;

/* Memory with a fence on either side, which no overrun gets past. */
void *image_map_fenced(size_t size, int flags, int fd);

/* Call this before image_copy, with the address at which dlopen put the library. `moat` is the
 * spare room after its static variables (LINK_MOAT), or NULL, and is given a fence too. Each copy
 * has a moat and a fence, so the effect of overrunning a static variable never depends on what the
 * machine puts next. */
void image_adopt(char *loaded, const char *moat);

/* Maps the library at LIBRARY_FD again, as it was before any of its code ran. `loaded` is where
 * dlopen put it. This costs a few system calls, where a second dlopen needs a second file. */
image image_copy(char *loaded);

void image_run_constructors(const image *copy);

#endif
