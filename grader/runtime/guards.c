/* The bounds that the sanitizer does not know: see compile/guards.c. */
#include "runtime/runtime.h"

#include <stdarg.h>
#include <string.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the sanitizer's name
void *__asan_region_is_poisoned(void *start, size_t size) __attribute__((weak));

enum { MOST_ROOMS = 8 };

/* The arrays that were given to the present call. */
static struct {
    const void *start;
    size_t size;
} rooms[MOST_ROOMS];
static unsigned room_count;

void *rpskit_room(const void *start, size_t size)
{
    /* A last member of one byte may be the start of something longer. */
    if (size > 1 && room_count < MOST_ROOMS)
        rooms[room_count++] = (__typeof__(*rooms)){start, size};
    return (void *)start;
}

void rpskit_check_room(const void *start, size_t written)
{
    static bool told;
    char detail[64];
    for (unsigned i = 0; i < room_count && !told; i++)
        if (rooms[i].start == start && written > rooms[i].size) {
            told = true;
            snprintf(detail, sizeof detail, "%zu %zu", written, rooms[i].size);
            rpskit_fault("room", detail);
        }
}

void rpskit_forget_rooms(void)
{
    room_count = 0;
}

static char *after_call(char *result, size_t written)
{
    rpskit_check_room(result, written);
    rpskit_forget_rooms();
    return result;
}

static char *after_string(char *result)
{
    return after_call(result, result && room_count ? strlen(result) + 1 : 0);
}

char *gets(char *into);

// NOLINTBEGIN(clang-analyzer-security.insecureAPI.*): these are the student's own calls
// clang-format off
char *rpskit_strcpy(char *to, const char *from) { return after_string(strcpy(to, from)); }
char *rpskit_strcat(char *to, const char *from) { return after_string(strcat(to, from)); }
char *rpskit_strncat(char *to, const char *from, size_t most) { return after_string(strncat(to, from, most)); }
char *rpskit_strncpy(char *to, const char *from, size_t size) { return after_call(strncpy(to, from, size), size); }
char *rpskit_fgets(char *to, int size, FILE *from) { return after_string(fgets(to, size, from)); }
char *rpskit_gets(char *to) { return after_string(gets(to)); }
// clang-format on

int rpskit_sprintf(char *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsprintf(to, format, arguments);
    va_end(arguments);
    after_string(to);
    return length;
}

int rpskit_snprintf(char *to, size_t size, const char *format, ...)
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
long rpskit_row(const void *first, long row, size_t size)
{
    enum { KNOWN = 64, FARTHEST = 1 << 24 };
    static struct {
        const void *first;
        long rows;
    } known[KNOWN];
    static bool told;
    __typeof__(*known) *sound = &known[((uintptr_t)first >> 5) % KNOWN];
    long from = row < 0 ? row : sound->first == first ? sound->rows : 0;
    long to = row < 0 ? 0 : row;
    if (from >= to || told || !__asan_region_is_poisoned || to - from > FARTHEST / (long)(size + 1))
        return row;
    told = __asan_region_is_poisoned((char *)first + from * (long)size, (size_t)(to - from) * size);
    *sound = (__typeof__(*known)){first, to};
    char detail[32];
    snprintf(detail, sizeof detail, "%ld", row);
    if (told)
        rpskit_fault("row", detail);
    return row;
}
