/* Makes one of the program's own allocations fail: see suites/allocation_check.c. */
#include "runtime/internal.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_FRAMES = 4, WAYS = 4096, MOST_TURNS = 16, MOST_LISTED = 100000 };

/* A loop's thousandth allocation shows nothing that its first few do not. */
static void list_allocation(unsigned number)
{
    static uint8_t turns[WAYS];
    static uint32_t way_before;
    uint32_t frames[KEPT_FRAMES];
    uint32_t way = 0;
    for (unsigned i = own_frames(frames, KEPT_FRAMES); i-- > 0;)
        way = way * 31 + frames[i];
    uint32_t pair = way * 2654435761U + way_before;
    way_before = way;
    if (turns[pair % WAYS] < MOST_TURNS)
        __rpskit_tell(EVENT_ALLOCATION, number, (int64_t)pair * MOST_TURNS + turns[pair % WAYS]++,
                      "");
}

static bool denies(void)
{
    static atomic_uint count;
    unsigned number = ++count;
    if (settings.options.lists_allocations && number <= MOST_LISTED)
        list_allocation(number);
    if (number != settings.options.denied_allocation)
        return false;
    event_header denial = {EVENT_DENIED, current_step};
    denial.frame_count = own_frames(denial.frames, MOST_FRAMES);
    report_event(&denial, NULL, 0);
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier): see runtime.h
// clang-format off
EXPORTED void *__rpskit_malloc(size_t size) { return denies() ? NULL : malloc(size); }
EXPORTED void *__rpskit_calloc(size_t count, size_t size) { return denies() ? NULL : calloc(count, size); }
// NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): the size is the program's own
EXPORTED void *__rpskit_realloc(void *block, size_t size) { return size && denies() ? NULL : realloc(block, size); }
EXPORTED void *__rpskit_reallocarray(void *block, size_t count, size_t size) { return count && denies() ? NULL : reallocarray(block, count, size); }
EXPORTED void *__rpskit_aligned_alloc(size_t alignment, size_t size) { return denies() ? NULL : aligned_alloc(alignment, size); }
EXPORTED char *__rpskit_strdup(const char *text) { return denies() ? NULL : strdup(text); }
EXPORTED char *__rpskit_strndup(const char *text, size_t most) { return denies() ? NULL : strndup(text, most); }
// clang-format on
// NOLINTEND(bugprone-reserved-identifier)
