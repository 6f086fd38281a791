/* For a program that has been built with many single edits: see compile/edits.h. */
#include "runtime/runtime.h"

#include <stdlib.h>

enum { MOST_SITES = 4096, MOST_VISITS = 1000000 };

int rpskit_edit;
static bool is_bounded;

__attribute__((constructor(103))) static void choose_edit(void)
{
    const char *chosen = secure_getenv("RUN_EDIT");
    rpskit_edit = chosen ? (int)strtol(chosen, NULL, 10) : 0;
    is_bounded = rpskit_setting('b');
}

int rpskit_way(int site, int way)
{
    static bool seen[MOST_SITES][2];
    static unsigned long visits;
    if (is_bounded && ++visits > MOST_VISITS)
        rpskit_stop("time", "");
    if (rpskit_edit == 0 && site < MOST_SITES && !seen[site][way]) {
        seen[site][way] = true;
        rpskit_report("@way %d %d", site, way);
    }
    return way;
}
