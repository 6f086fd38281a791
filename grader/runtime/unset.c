/* Notices a comparison with what looks like the fill of memory that was never set. That is only a
 * lead: explain/unset.h says how it is proved. */
#include "runtime/internal.h"

#include <stdio.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer's names
enum { STACK_FILL = 0xfe, HEAP_FILL = 0xfd, OWN_FILL = 0x3e };

static void notice(bool is_wide, unsigned fill)
{
    static bool told[2];
    if (told[is_wide])
        return;
    told[is_wide] = true;
    __rpskit_fault(EVENT_UNSET, is_wide, fill == HEAP_FILL, "");
    if (is_wide && settings.is_by_hand) {
        fflush(stdout);
        __rpskit_stop(EVENT_STOPS_AT_UNSET);
    }
}

/* The low bytes are left out, since a counter may have moved it. */
static inline void check_wide(uint32_t top)
{
    if (top >> 8 == STACK_FILL * 0x10101U || top >> 8 == HEAP_FILL * 0x10101U ||
        top >> 8 == OWN_FILL * 0x10101U)
        notice(true, top >> 24);
    else if (top >> 16 == STACK_FILL * 0x101U || top >> 16 == HEAP_FILL * 0x101U)
        notice(false, top >> 24);
}

static inline void check_byte(int32_t value)
{
    if (value >= -128 && value < 256 &&
        ((uint8_t)value == STACK_FILL || (uint8_t)value == HEAP_FILL))
        notice(false, (uint8_t)value);
}

EXPORTED void __sanitizer_cov_trace_const_cmp4(uint32_t constant, uint32_t value)
{
    check_wide(value);
    /* A char is widened before it is compared with a letter. */
    if (constant >= '0' && constant <= 'z')
        check_byte((int32_t)value);
}

EXPORTED void __sanitizer_cov_trace_const_cmp1(uint8_t constant, uint8_t value)
{
    check_byte(value);
    /* The ! of a bool flips just its lowest bit. */
    if (constant == 0)
        check_byte(value ^ 1);
}

EXPORTED void __sanitizer_cov_trace_switch(uint64_t value, const uint64_t *cases)
{
    __sanitizer_cov_trace_const_cmp4(cases[0] ? (uint32_t)cases[2] : 0, (uint32_t)value);
}

EXPORTED void __sanitizer_cov_trace_cmp8(uint64_t left, uint64_t right)
{
    check_wide((uint32_t)left);
    check_wide((uint32_t)right);
}

EXPORTED void __sanitizer_cov_trace_cmpd(double left, double right)
{
    const double float_fill = -4e37;
    if (left < float_fill || right < float_fill)
        notice(false, STACK_FILL);
}

EXPORTED void __sanitizer_weak_hook_strcmp(void *caller, const char *left, const char *right,
                                           int result)
{
    (void)caller, (void)result;
    check_byte(*left);
    check_byte(*right);
}

// clang-format off
EXPORTED void __sanitizer_cov_trace_cmp1(uint8_t a, uint8_t b) { check_byte(a); check_byte(b); }
EXPORTED void __sanitizer_cov_trace_cmp2(uint16_t a, uint16_t b) { check_wide(a * 0x10001U); check_wide(b * 0x10001U); }
EXPORTED void __sanitizer_cov_trace_cmp4(uint32_t a, uint32_t b) { check_wide(a); check_wide(b); }
EXPORTED void __sanitizer_cov_trace_cmpf(float a, float b) { __sanitizer_cov_trace_cmpd(a, b); }
EXPORTED void __sanitizer_cov_trace_const_cmp2(uint16_t a, uint16_t b) { (void)a; check_wide(b * 0x10001U); }
EXPORTED void __sanitizer_cov_trace_const_cmp8(uint64_t a, uint64_t b) { (void)a; check_wide((uint32_t)b); }
// clang-format on
// NOLINTEND(bugprone-reserved-identifier)
