/* The descriptors that a confined process finds open, beyond the standard three. One that it has no
 * use for is /dev/null. */
#ifndef SANDBOX_DESCRIPTORS_H
#define SANDBOX_DESCRIPTORS_H

enum { REPORT_FD = 3, SHARED_FD, LIBRARY_FD, LIFELINE_FD, HOME_FD, FIRST_FREE_FD };

#define LIBRARY_PATH "/proc/self/fd/5"

typedef enum {
    HOME_OPEN,
    HOME_REMOVE,
    HOME_RENAME,
    HOME_MAKE_FOLDER,
    HOME_REMOVE_FOLDER
} home_action;

/* What a program writes to HOME_FD to change its working folder. The answer is an errno, or 0, with
 * a descriptor for HOME_OPEN. */
typedef struct {
    int action, flags;
    char path[1024], target[1024];
} home_request;

#endif
