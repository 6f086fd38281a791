/* The bounds that the sanitizer does not know: see compile/guards.c. */
#include "runtime/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's name, and see runtime.h
void *__asan_region_is_poisoned(void *start, size_t size) __attribute__((weak));

enum { MOST_ROOMS = 8 };

/* The arrays that were given to the present call. */
static struct {
    const void *start;
    size_t size;
} rooms[MOST_ROOMS];
static unsigned room_count;
static bool told;

void guards_start_step(void)
{
    told = false;
}

EXPORTED void *__rpskit_room(const void *start, size_t size)
{
    /* A last member of one byte may be the start of something longer. */
    if (size > 1 && room_count < MOST_ROOMS)
        rooms[room_count++] = (__typeof__(*rooms)){start, size};
    return (void *)start;
}

void guards_check_room(const void *start, size_t written)
{
    for (unsigned i = 0; i < room_count && !told; i++)
        if (rooms[i].start == start && written > rooms[i].size) {
            told = true;
            __rpskit_fault(EVENT_NO_ROOM, (int64_t)written, (int64_t)rooms[i].size, "");
        }
}

void guards_forget_rooms(void)
{
    room_count = 0;
}

static char *after_call(char *result, size_t written)
{
    guards_check_room(result, written);
    guards_forget_rooms();
    return result;
}

static char *after_string(char *result)
{
    return after_call(result, result && room_count ? strlen(result) + 1 : 0);
}

char *gets(char *into);

// NOLINTBEGIN(clang-analyzer-security.insecureAPI.*): these are the student's own calls
// clang-format off
EXPORTED char *__rpskit_strcpy(char *to, const char *from) { return after_string(strcpy(to, from)); }
EXPORTED char *__rpskit_strcat(char *to, const char *from) { return after_string(strcat(to, from)); }
EXPORTED char *__rpskit_strncat(char *to, const char *from, size_t most) { return after_string(strncat(to, from, most)); }
EXPORTED char *__rpskit_strncpy(char *to, const char *from, size_t size) { return after_call(strncpy(to, from, size), size); }
EXPORTED char *__rpskit_fgets(char *to, int size, FILE *from) { return after_string(fgets(to, size, from)); }
EXPORTED char *__rpskit_gets(char *to) { return after_string(gets(to)); }
// clang-format on

EXPORTED int __rpskit_sprintf(char *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsprintf(to, format, arguments);
    va_end(arguments);
    after_string(to);
    return length;
}

EXPORTED int __rpskit_snprintf(char *to, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(to, size, format, arguments);
    va_end(arguments);
    after_string(size ? to : NULL);
    return length;
}
// NOLINTEND(clang-analyzer-security.insecureAPI.*)

/* A row is outside its array if forbidden memory lies between it and the first. */
EXPORTED long __rpskit_row(const void *first, long row, size_t size)
{
    enum { KNOWN = 64, FARTHEST = 1 << 24 };
    static struct {
        const void *first;
        long rows;
    } known[KNOWN];
    __typeof__(*known) *sound = &known[((uintptr_t)first >> 5) % KNOWN];
    long from = row < 0 ? row : sound->first == first ? sound->rows : 0;
    long to = row < 0 ? 0 : row;
    if (from >= to || told || !__asan_region_is_poisoned || to - from > FARTHEST / (long)(size + 1))
        return row;
    told = __asan_region_is_poisoned((char *)first + from * (long)size, (size_t)(to - from) * size);
    *sound = (__typeof__(*known)){first, to};
    if (told)
        __rpskit_fault(EVENT_BAD_ROW, row, 0, "");
    return row;
}
// NOLINTEND(bugprone-reserved-identifier)
