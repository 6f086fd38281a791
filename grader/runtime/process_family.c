/* For a program that may start processes and threads: see SANDBOX_FAMILY.
 *
 * A fork has the runtime too, and reports on the same channel. A command that is started by exec
 * has no runtime, unless it is the program again. But it keeps the trap filter, and a trap would
 * kill it. So the traps hold only for calls from this program's own copy of libc, and a command
 * gets its libraries at other addresses. */
#include "runtime/internal.h"

#include <link.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/personality.h>
#include <threads.h>
#include <unistd.h>

static atomic_bool has_company, has_detached;
static atomic_uint unjoined;
static bool is_child;
static event_header last_joinable = {EVENT_UNJOINED};
static PER_THREAD bool is_first_thread, is_starting_thread;

static void ask_to_start(bool is_too_many)
{
    has_company = true;
    report_ask(REQUEST_START, is_too_many, 0, NULL, 0, NULL);
}

static void before_fork(void)
{
    ask_to_start(false);
}

static void in_child(void)
{
    sanitizer_start();
    unjoined = 0;
    is_child |= !signals_is_courses_fork();
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's names. A plain build lacks them.
void __sanitizer_start_switch_fiber(void **saved, const void *bottom, size_t size)
    __attribute__((weak));
void __sanitizer_finish_switch_fiber(void *saved, const void **bottom, size_t *size)
    __attribute__((weak));
// NOLINTEND(bugprone-reserved-identifier)

/* The sanitizer finds the stack in /proc/self/maps, which only a run's first process may open. */
static void show_sanitizer_the_stack(void)
{
    struct rlimit limit = {0};
    KERNEL(prlimit64, 0, RLIMIT_STACK, 0, (long)&limit);
    uintptr_t top = (uintptr_t)environ & ~(uintptr_t)0xf;
    void *saved = NULL;
    __sanitizer_start_switch_fiber(&saved, (void *)(top - limit.rlim_cur), limit.rlim_cur);
    __sanitizer_finish_switch_fiber(saved, NULL, NULL);
}

void family_start(void)
{
    is_first_thread = true;
    if (!IS_FAMILY)
        return;
    KERNEL(personality, ADDR_COMPAT_LAYOUT);
    pthread_atfork(before_fork, NULL, in_child);
    if (__sanitizer_start_switch_fiber && KERNEL(getpid, 0) != KERNEL(getpgid, 0))
        show_sanitizer_the_stack();
    if (settings.options.trace.most_steps && !report_ask(REQUEST_TRACE, 0, 0, NULL, 0, NULL))
        settings.options.trace.most_steps = 0;
}

bool family_has_company(void)
{
    return has_company;
}

bool family_is_child(void)
{
    return is_child;
}

bool family_is_first_thread(void)
{
    return is_first_thread;
}

bool family_is_starting_thread(void)
{
    return is_starting_thread;
}

void family_report_unjoined(void)
{
    if (unjoined > 0)
        report_event(&last_joinable, NULL, 0);
}

bool family_may_have_threads(void)
{
    return unjoined > 0 || has_detached;
}

static int find_libc(struct dl_phdr_info *library, size_t size, void *code)
{
    (void)size;
    for (int i = 0; i < library->dlpi_phnum; i++) {
        code_range own = {library->dlpi_addr + library->dlpi_phdr[i].p_vaddr,
                          library->dlpi_phdr[i].p_memsz};
        if (library->dlpi_phdr[i].p_type == PT_LOAD &&
            (uintptr_t)LIBC(getpid) - own.start < own.size)
            return *(code_range *)code = own, 1;
    }
    return 0;
}

code_range family_libc_code(void)
{
    static code_range code;
    if (!code.size)
        dl_iterate_phdr(find_libc, &code);
    return code;
}

/* A thread counts until it is joined, however soon it ends, so that no verdict depends on timing.
 */
REPLACEMENT(int, pthread_create, pthread_t *thread, const pthread_attr_t *options,
            void *(*work)(void *), void *argument)
{
    int state = PTHREAD_CREATE_JOINABLE;
    if (options)
        pthread_attr_getdetachstate(options, &state);
    has_detached |= state == PTHREAD_CREATE_DETACHED;
    unsigned added = state == PTHREAD_CREATE_JOINABLE;
    if (IS_FAMILY && atomic_fetch_add(&unjoined, added) + added > settings.most_started)
        ask_to_start(true);
    has_company |= IS_FAMILY;
    if (added && is_first_thread) {
        last_joinable.step = current_step;
        last_joinable.frame_count = own_frames(last_joinable.frames, MOST_FRAMES);
    }
    is_starting_thread = true;
    int error = NEXT(pthread_create)(thread, options, work, argument);
    is_starting_thread = false;
    unjoined -= IS_FAMILY && error && state == PTHREAD_CREATE_JOINABLE;
    return error;
}

REPLACEMENT(int, pthread_join, pthread_t thread, void **result)
{
    int error = NEXT(pthread_join)(thread, result);
    unjoined -= !error && unjoined > 0;
    return error;
}

REPLACEMENT(int, pthread_detach, pthread_t thread)
{
    has_detached = true;
    int error = NEXT(pthread_detach)(thread);
    unjoined -= !error && unjoined > 0;
    return error;
}

/* libc's own C11 thread functions would bypass the pthread replacements above. */
REPLACEMENT(int, thrd_create, thrd_t *thread, thrd_start_t work, void *argument)
{
    return own_pthread_create(thread, NULL, (void *(*)(void *))(void *)work, argument)
               ? thrd_error
               : thrd_success;
}

REPLACEMENT(int, thrd_join, thrd_t thread, int *result)
{
    void *returned = NULL;
    if (own_pthread_join(thread, &returned) != 0)
        return thrd_error;
    if (result)
        *result = (int)(intptr_t)returned;
    return thrd_success;
}

REPLACEMENT(int, thrd_detach, thrd_t thread)
{
    return own_pthread_detach(thread) ? thrd_error : thrd_success;
}
