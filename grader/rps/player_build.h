/* Builds strategies, and the processes that they play in. */
#ifndef RPS_PLAYER_BUILD_H
#define RPS_PLAYER_BUILD_H

#include "compile/build.h"

/* A strategy's two builds: with the sanitizer, and optimised, as it plays in the tournament. */
#define CHECKED_LIBRARY "checked.so"
#define PLAIN_LIBRARY "plain.so"

/* Thread-local variables would be shared by the matches in one process. */
#define PLAYER_OPTIONS "-fPIC -D_Thread_local= -D__thread="

/* Paths of the kit's own code. The first call builds it, and must come before any thread starts. */
const char *player_host(bool sanitized);
const char *player_bots(void);

/* Builds the plain and the checked library from a compiled build. Returns what is wrong, or NULL.
 */
finding *player_link(const build *made, const test_suite *suite);

/* Saves a strategy's tournament build, without grading it. Returns what is wrong, or NULL. */
finding *player_build(submission *work, const char *library_path);

#endif
