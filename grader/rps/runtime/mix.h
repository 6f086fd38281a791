/* SplitMix64 (Steele, Lea and Flood, 2014): the one source of chance in the kit. */
#ifndef RPS_RUNTIME_MIX_H
#define RPS_RUNTIME_MIX_H

#include <stdint.h>

static inline uint64_t mix_next(uint64_t *state)
{
    uint64_t value = *state += 0x9e3779b97f4a7c15;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
    value = (value ^ value >> 27) * 0x94d049bb133111eb;
    return value ^ value >> 31;
}

/* A new seed from an old one and a number. */
static inline uint64_t mix(uint64_t seed, uint64_t number)
{
    uint64_t state = mix_next(&seed) ^ number;
    return mix_next(&state);
}

#endif
