/* For a program that has been built with many single edits: see compile/edits.h. */
#include "runtime/runtime.h"

#include <stdlib.h>

enum { MOST_SITES = 4096, MOST_VISITS = 1000000 };

int rpskit_edit;
static bool is_bounded;
static int last_site = -1;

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
    last_site = site;
    if (is_bounded && ++visits > MOST_VISITS)
        rpskit_stop("time", "");
    if (rpskit_edit == 0 && site < MOST_SITES && !seen[site][way]) {
        seen[site][way] = true;
        rpskit_report("@way %d %d", site, way);
    }
    return way;
}

void rpskit_note_failed_read(bool at_end)
{
    static bool told[MOST_SITES];
    if (rpskit_edit == 0 && last_site >= 0 && last_site < MOST_SITES && !told[last_site]) {
        told[last_site] = true;
        rpskit_report("@astray %d%s", last_site, at_end ? " end" : "");
    }
}

/* What -fsanitize=signed-integer-overflow passes to its handlers starts so. */
typedef struct {
    const char *file;
    uint32_t line;
} source_place;

static void note_overflow(const source_place *place)
{
    static bool told;
    if (rpskit_edit == 0 && !told)
        rpskit_report("@overflow %u %.200s", place->line, place->file);
    told = true;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's names
// clang-format off
void __ubsan_handle_add_overflow(const source_place *place) { note_overflow(place); }
void __ubsan_handle_sub_overflow(const source_place *place) { note_overflow(place); }
void __ubsan_handle_mul_overflow(const source_place *place) { note_overflow(place); }
void __ubsan_handle_negate_overflow(const source_place *place) { note_overflow(place); }
// clang-format on
// NOLINTEND(bugprone-reserved-identifier)
