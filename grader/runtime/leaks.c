/* Tells the grader of memory that was never freed. The sanitizer's own search needs ptrace, and
 * passes over a list that a global variable still points to. */
#include "runtime/runtime.h"

#include "sandbox/kernel.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/types.h>

enum { SLOTS = 1 << 22, MOST_FRAMES = 8 };

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
/* These names are the sanitizer's, libc's and the linker's. */
int __sanitizer_install_malloc_and_free_hooks(void (*)(const void *, size_t),
                                              void (*)(const void *)) __attribute__((weak));
size_t __asan_get_alloc_stack(const void *block, void **trace, size_t size, int *thread)
    __attribute__((weak));
extern char __executable_start[], __etext[];

/* Blocks are kept in order of allocation, in chains by address. */
typedef struct {
    const void *block; /* NULL once it is freed */
    void *asker;       /* where libc allocated it for the program, the call */
    uint32_t size, next;
} allocation;

static allocation *allocations;
static uint32_t *chains;
static uint32_t count = 1, first_free;

static uint32_t *link_to(const void *block)
{
    uint32_t *link = &chains[((uintptr_t)block >> 4) % (SLOTS / 16)];
    while (*link && allocations[*link].block != block)
        link = &allocations[*link].next;
    return link;
}

static void note_allocation(const void *block, size_t size)
{
    uint32_t slot = first_free ? first_free : count < SLOTS ? count++ : 0;
    if (!slot)
        return;
    first_free = first_free ? allocations[slot].next : 0;
    allocations[slot] = (allocation){block, NULL, (uint32_t)size, 0};
    *link_to(block) = slot;
}

static void note_free(const void *block)
{
    uint32_t *link = link_to(block);
    uint32_t slot = *link;
    if (!slot)
        return;
    *link = allocations[slot].next;
    allocations[slot] = (allocation){.next = first_free};
    first_free = slot;
}

__attribute__((constructor(103))) static void start_counting(void)
{
    if (!rpskit_setting('l') || !__sanitizer_install_malloc_and_free_hooks)
        return;
    allocations = (allocation *)syscall(SYS_mmap, NULL, SLOTS * (sizeof *allocations + 1),
                                        PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    chains = (uint32_t *)(allocations + SLOTS);
    __sanitizer_install_malloc_and_free_hooks(note_allocation, note_free);
}

/* Its buffer is the program's to free, though it is libc that allocates it. */
STAND_IN ssize_t getline(char **line, size_t *size, FILE *stream)
{
    ssize_t length = __getdelim(line, size, '\n', stream);
    if (allocations && *line && *link_to(*line))
        allocations[*link_to(*line)].asker = (char *)__builtin_return_address(0) - 1;
    return length;
}

static bool is_own_code(const void *address)
{
    return (const char *)address >= __executable_start && (const char *)address < __etext;
}

/* The calls that led to it, or none if it is libc's own, such as a stream's buffer. */
static size_t trace_of(const allocation *kept, void **trace)
{
    int thread = 0;
    size_t length =
        kept->asker ? 2 : __asan_get_alloc_stack(kept->block, trace, MOST_FRAMES, &thread);
    trace[1] = kept->asker ? kept->asker : trace[1];
    return length > 1 && is_own_code(trace[1]) ? length : 0;
}

/* After every other destructor, since a course's library may free its memory in one. */
__attribute__((destructor(101))) static void report_leaks(void)
{
    unsigned long blocks = 0;
    unsigned long bytes = 0;
    const allocation *first = NULL;
    void *trace[MOST_FRAMES] = {0};
    for (const allocation *each = allocations; allocations && ++each < allocations + count;)
        if (each->block && trace_of(each, trace)) {
            first = first ? first : each;
            blocks++;
            bytes += each->size;
        }
    /* A plain build cannot count, and is not charged on a guess. */
    if (rpskit_setting('l'))
        rpskit_report("\n@leaked %lu %lu", blocks, bytes);
    for (size_t i = 1, length = first ? trace_of(first, trace) : 0; i < length; i++)
        if (is_own_code(trace[i]))
            rpskit_report("    #%zu %p (self+%p)", i, trace[i], trace[i]);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
