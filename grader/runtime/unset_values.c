/* Fills memory that has no value yet, and tells of each read that finds the fill. That is only a
 * lead: score/prove_unset.h says how it is proved. inserted/added_checks.h puts the calls in. */
#include "runtime/internal.h"

#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): see runtime.h
enum {
    SITES = 2048,
    MOST_AT_A_SITE = 6,
    MOST_LEADS = 200,
    LONGEST_TEXT = 4096,
    LARGEST_RESULT = 1 << 20
};

static uint8_t fills[2]; /* for variables, and for malloc's memory */
static struct {
    uint32_t reads[SITES];
    uint8_t leads[SITES];
    unsigned all_leads;
    bool is_over;
} step;

/* The last fill that was copied. It may have been converted since, and no longer look like one. */
static PER_THREAD struct {
    bool exists, is_heaps;
    long number;
    long double real;
} copied;

void unset_start_step(void)
{
    fills[0] = fill_byte(settings.options.fill, false);
    fills[1] = fill_byte(settings.options.fill, true);
    memset(&step, 0, sizeof step);
    copied.exists = false;
}

void unset_note_memory_error(void)
{
    step.is_over = true;
}

static void tell(unsigned site, uint64_t offset, unsigned flags)
{
    unsigned slot = site / 2 % SITES;
    if (!*fills || step.is_over || step.leads[slot] == MOST_AT_A_SITE ||
        step.all_leads == MOST_LEADS)
        return;
    if (site / 2 == settings.options.trace.unset_site && site / 2)
        steps_mark();
    step.leads[slot]++;
    step.all_leads++;
    __rpskit_tell(EVENT_UNSET, site / 2,
                  (int64_t)(((uint64_t)step.reads[slot] << 20 | offset) << 2 | flags), "");
}

static void count_read(unsigned site)
{
    step.reads[site / 2 % SITES]++;
}

static void found(unsigned site, unsigned flags, long number, long double real)
{
    if (site % 2 == 1)
        copied = (__typeof__(copied)){true, flags & UNSET_IN_HEAP, number, real};
    tell(site, 0, flags);
}

EXPORTED void *__rpskit_fill(void *start, size_t size)
{
    writes_note_unset(start, size);
    return *fills ? LIBC(memset)(start, *fills, size) : start;
}

static __attribute__((noinline)) void look_at_number(unsigned site, unsigned size, long value)
{
    uint64_t mask = size < 8 ? (1UL << 8 * size) - 1 : UINT64_MAX;
    uint8_t byte = (uint8_t)value;
    if ((byte == fills[0] || byte == fills[1]) && !((value ^ byte * 0x0101010101010101UL) & mask))
        found(site, (byte == fills[1]) * UNSET_IN_HEAP | (size >= 4) * UNSET_IS_WIDE, value, value);
    else if (copied.exists && !((value ^ copied.number) & mask))
        tell(site, 0, copied.is_heaps * UNSET_IN_HEAP);
}

EXPORTED long __rpskit_number(unsigned site, unsigned size, long value)
{
    count_read(site);
    if (((uint8_t)value == fills[0] || (uint8_t)value == fills[1]) && *fills)
        look_at_number(site, size, value);
    return value;
}

static long double real_at(const void *start, unsigned size)
{
    return size == sizeof(float)    ? *(const float *)start
           : size == sizeof(double) ? *(const double *)start
                                    : *(const long double *)start;
}

EXPORTED long double __rpskit_real(unsigned site, unsigned size, long double value)
{
    count_read(site);
    /* No fill is a number of an everyday size. */
    long double magnitude = __builtin_fabsl(value);
    if (!*fills || __builtin_isnan(value) ||
        (!copied.exists && (value == 0 || (magnitude > 1e-30 && magnitude < 1e30))))
        return value;
    for (int is_heaps = 0; is_heaps < 2; is_heaps++) {
        uint64_t word = fills[is_heaps] * 0x0101010101010101UL;
        _Alignas(long double) uint64_t filled[] = {word, word};
        if (value == real_at(filled, size)) {
            found(site, is_heaps * UNSET_IN_HEAP | UNSET_IS_WIDE, (long)word, value);
            return value;
        }
    }
    if (copied.exists && (value == copied.real || value == (float)copied.real))
        tell(site, 0, copied.is_heaps * UNSET_IN_HEAP);
    return value;
}

/* Checks a target that is about to be read and changed, as by +=. Memory that the sanitizer forbids
 * gives no lead. */
EXPORTED void *__rpskit_target(unsigned site, unsigned size, int is_real, void *start)
{
    if (!*fills || (uintptr_t)start < 4096)
        return start;
    uint8_t byte = *(uint8_t *)start;
    long number = 0;
    if ((byte != fills[0] && byte != fills[1] && !is_real) || !sanitizer_allows(start, size)) {
        count_read(site);
    } else if (is_real) {
        __rpskit_real(site, size, real_at(start, size));
    } else {
        LIBC(memcpy)(&number, start, size);
        __rpskit_number(site, size, number);
    }
    return start;
}

EXPORTED void __rpskit_bits(unsigned site, const uint8_t *record, const uint8_t *mask, size_t size)
{
    count_read(site);
    for (int is_heaps = 0; is_heaps < 2; is_heaps++) {
        uint8_t differing = 0;
        uint8_t telling = 0; /* the bits in which the two runs' fills differ */
        for (size_t i = 0; i < size; i++) {
            differing |= mask[i] ? (record[i] ^ fills[is_heaps]) & mask[i] : 0;
            telling |=
                (fill_byte(FILL_FIRST, is_heaps) ^ fill_byte(FILL_SECOND, is_heaps)) & mask[i];
        }
        if (!differing && telling)
            tell(site, 0, is_heaps * UNSET_IN_HEAP);
    }
}

static bool is_pointer(const void *value)
{
    return (uintptr_t)value >= 4096 && !((uintptr_t)value >> 56);
}

static bool is_among(char byte, const char *set)
{
    return LIBC(strchr)(set, byte);
}

static char folded(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte + 'a' - 'A' : byte);
}

/* Whether the library's function needs no byte after this one. The real function may stop
 * sooner. */
static bool stops_at(const char *text, size_t at, text_stop stops, long operand)
{
    const char *other = (const char *)operand;
    if (stops > STOP_AT_CHARACTER && !is_pointer(other))
        return true;
    size_t length = stops == STOP_AFTER_TEXT ? LIBC(strlen)(other) : 0;
    switch (stops) {
    case STOP_AFTER_DIGITS:
        return !is_among(text[at], at == 0 ? " +-0123456789" : "0123456789");
    case STOP_AT_CHARACTER:
        return text[at] == (char)operand;
    case STOP_AFTER_TEXT:
        return at + 1 >= length && LIBC(memcmp)(text + at + 1 - length, other, length) == 0;
    case STOP_OUTSIDE_SET:
    case STOP_IN_SET:
        return is_among(text[at], other) == (stops == STOP_IN_SET);
    case STOP_AT_DIFFERENCE:
        return text[at] != other[at];
    case STOP_AT_OTHER_LETTER:
        return folded(text[at]) != folded(other[at]);
    default:
        return false;
    }
}

/* A negative `limit` is none. `operand` is the argument that says where the function stops. */
EXPORTED char *__rpskit_text(unsigned site, long limit, text_stop stops, long operand, part bounds,
                             char *text)
{
    count_read(site);
    if (!is_pointer(text))
        return text;
    size_t most = limit >= 0 && limit < LONGEST_TEXT ? (size_t)limit : LONGEST_TEXT;
    size_t length = stops == STOP_AT_END ? LIBC(strnlen)(text, most) : 0;
    for (; length < most && text[length]; length++)
        if (stops_at(text, length, stops, operand))
            most = length + 1;
    writes_note_read(text, length + (length < most));
    size_t room = guards_room(bounds, text);
    for (int is_heaps = 0; *fills && is_heaps < 2; is_heaps++) {
        const char *fill = LIBC(memchr)(text, fills[is_heaps], length < room ? length : room);
        if (fill && sanitizer_allows(text, (size_t)(fill - text) + 1))
            tell(site, (uint64_t)(fill - text), is_heaps * UNSET_IN_HEAP);
    }
    if (length + (length < most) > room)
        guards_tell(EVENT_NO_END, 0, (int64_t)room);
    return text;
}

EXPORTED void *__rpskit_no_result(unsigned site, size_t size)
{
    static _Alignas(64) char result[LARGEST_RESULT];
    count_read(site);
    LIBC(memset)(result, *fills, size < sizeof result ? size : sizeof result);
    uint64_t word = *fills * 0x0101010101010101UL;
    found(site, UNSET_IS_WIDE,
          size == 1   ? (int8_t)word
          : size == 2 ? (int16_t)word
                      : (int32_t)word,
          (int32_t)word);
    return result;
}
// NOLINTEND(bugprone-reserved-identifier)
