/* The descriptors that a confined process finds open, beyond the standard three. */
#ifndef SANDBOX_DESCRIPTORS_H
#define SANDBOX_DESCRIPTORS_H

enum { REPORT_FD = 3, BOARD_FD, LIBRARY_FD, LIFELINE_FD, FIRST_FREE_FD };

#define LIBRARY_PATH "/proc/self/fd/5"

#endif
