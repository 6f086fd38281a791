/* The bounds that the sanitizer does not know: see inserted/added_checks.h. */
#include "runtime/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's name, and see runtime.h
void *__asan_region_is_poisoned(void *start, size_t size) __attribute__((weak));

enum { MOST_ROOMS = 8, LOANS = 256 };

typedef struct {
    const void *pointer;
    part bounds;
} bounded;

/* `rooms` has the bounds of the present library call's arguments. `loans` has the bounds that are
 * passed along with the program's own parameters. */
static PER_THREAD bounded rooms[MOST_ROOMS], loans[LOANS];
static PER_THREAD unsigned room_count;
static bool told;

void guards_start_step(void)
{
    told = false;
}

void guards_tell(event_kind kind, int64_t value, int64_t other)
{
    if (!told)
        __rpskit_fault(kind, value, other, "");
    told = true;
}

static part starting_at(part bounds, void *pointer)
{
    bounds.start = bounds.start ? bounds.start : pointer;
    return bounds;
}

size_t guards_room(part bounds, const void *pointer)
{
    size_t used = bounds.start ? (uintptr_t)pointer - (uintptr_t)bounds.start : 0;
    return !bounds.size ? SIZE_MAX : used < bounds.size ? bounds.size - used : 0;
}

EXPORTED void *__rpskit_keep(part *kept, part bounds, void *pointer)
{
    *kept = starting_at(bounds, pointer);
    return pointer;
}

EXPORTED void *__rpskit_lend(unsigned parameter, part bounds, void *pointer)
{
    loans[parameter % LOANS] = (bounded){pointer, starting_at(bounds, pointer)};
    return pointer;
}

EXPORTED part __rpskit_borrow(unsigned parameter, const void *pointer)
{
    bounded loan = loans[parameter % LOANS];
    loans[parameter % LOANS] = (bounded){0};
    return loan.pointer == pointer ? loan.bounds : (part){0};
}

EXPORTED void *__rpskit_within(part bounds, size_t size, char *element)
{
    if (size > guards_room(bounds, element))
        guards_tell(EVENT_BAD_ELEMENT, (element - (char *)bounds.start) / (long)size,
                    (int64_t)(bounds.size / size));
    return element;
}

EXPORTED void *__rpskit_room(part bounds, void *pointer)
{
    if (room_count < MOST_ROOMS)
        rooms[room_count++] = (bounded){pointer, starting_at(bounds, pointer)};
    return pointer;
}

void guards_check_room(const void *start, size_t written)
{
    for (unsigned i = 0; i < room_count; i++)
        if (rooms[i].pointer == start && written > guards_room(rooms[i].bounds, start))
            guards_tell(EVENT_NO_ROOM, (int64_t)written,
                        (int64_t)guards_room(rooms[i].bounds, start));
}

void guards_forget_rooms(void)
{
    room_count = 0;
}

/* Whole rows, or whole structs, may be copied through the first one's start. */
static bool is_of_wholes(const bounded *given, size_t size)
{
    return given->pointer == given->bounds.start && given->bounds.whole &&
           size % given->bounds.whole == 0;
}

/* Any pointer may be NULL. */
static void check_rooms(const void *written, const void *read, const void *also_read, size_t size)
{
    for (unsigned i = 0; i < room_count; i++) {
        const bounded *each = &rooms[i];
        size_t room = guards_room(each->bounds, each->pointer);
        if (size > room && !is_of_wholes(each, size) &&
            (each->pointer == written || each->pointer == read || each->pointer == also_read))
            guards_tell(each->pointer == written ? EVENT_NO_ROOM : EVENT_OVERREAD, (int64_t)size,
                        (int64_t)room);
    }
    guards_forget_rooms();
}

static void check_bytes(const void *written, const void *read, const void *also_read, size_t size)
{
    check_rooms(written, read, also_read, size);
    writes_note_read(read, read ? size : 0);
    writes_note_read(also_read, also_read ? size : 0);
    writes_note(written, written ? size : 0);
}

/* Notes and checks a call's write to `result`. The call left the first `kept` bytes alone. */
static char *after_call(char *result, size_t kept, size_t written)
{
    writes_note(result + kept, written - kept);
    guards_check_room(result, written);
    guards_forget_rooms();
    return result;
}

static char *after_appending(char *result, size_t kept)
{
    return after_call(result, kept,
                      result && (room_count || steps_are_traced()) ? strlen(result) + 1 : kept);
}

static char *after_string(char *result)
{
    return after_appending(result, 0);
}

static size_t length_before(const char *text)
{
    return steps_are_traced() && sanitizer_allows(text, 1) ? LIBC(strlen)(text) : 0;
}

char *libcs_gets(char *into) __asm__("gets");

// NOLINTBEGIN(clang-analyzer-security.insecureAPI.*): these are the student's own calls
// clang-format off
EXPORTED char *__rpskit_strcpy(char *to, const char *from) { return after_string(strcpy(to, from)); }
EXPORTED char *__rpskit_strcat(char *to, const char *from) { size_t kept = length_before(to); return after_appending(strcat(to, from), kept); }
EXPORTED char *__rpskit_strncat(char *to, const char *from, size_t most) { size_t kept = length_before(to); return after_appending(strncat(to, from, most), kept); }
EXPORTED char *__rpskit_strncpy(char *to, const char *from, size_t size) { return after_call(strncpy(to, from, size), 0, size); }
EXPORTED char *__rpskit_fgets(char *to, int size, FILE *from) { return after_string(fgets(to, size, from)); }
EXPORTED char *__rpskit_gets(char *to) { return after_string(libcs_gets(to)); }
EXPORTED void *__rpskit_memcpy(void *to, const void *from, size_t size) { check_bytes(to, from, NULL, size); return memcpy(to, from, size); }
EXPORTED void *__rpskit_memmove(void *to, const void *from, size_t size) { check_bytes(to, from, NULL, size); return memmove(to, from, size); }
EXPORTED void *__rpskit_memset(void *to, int byte, size_t size) { check_bytes(to, NULL, NULL, size); return memset(to, byte, size); }
EXPORTED int __rpskit_memcmp(const void *one, const void *other, size_t size) { check_bytes(NULL, one, other, size); return memcmp(one, other, size); }
EXPORTED size_t __rpskit_fwrite(const void *from, size_t size, size_t count, FILE *to) { check_bytes(NULL, from, NULL, size * count); return fwrite(from, size, count, to); }
EXPORTED ssize_t __rpskit_write(int to, const void *from, size_t size) { check_bytes(NULL, from, NULL, size); return write(to, from, size); }
// clang-format on

/* Whole rows or structs may be asked for, however few bytes then come. */
static void check_input(const void *start, size_t asked, size_t got)
{
    bool asks_for_wholes = room_count > 0 && is_of_wholes(&rooms[0], asked);
    check_rooms(start, NULL, NULL, asks_for_wholes ? asked : got);
    writes_note(start, got);
}

EXPORTED size_t __rpskit_fread(void *to, size_t size, size_t count, FILE *from)
{
    size_t got = fread(to, size, count, from);
    check_input(to, size * count, size * got);
    return got;
}

EXPORTED ssize_t __rpskit_read(int from, void *to, size_t size)
{
    ssize_t got = read(from, to, size);
    check_input(to, size, got > 0 ? (size_t)got : 0);
    return got;
}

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

/* A row is outside its array if forbidden memory lies between it and the first row. */
EXPORTED long __rpskit_row(const void *first, long row, size_t size)
{
    enum { KNOWN = 64, FARTHEST = 1 << 24 };
    static PER_THREAD struct {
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
