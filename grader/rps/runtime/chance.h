/* All that one match can learn of chance and time. */
#ifndef RPS_RUNTIME_CHANCE_H
#define RPS_RUNTIME_CHANCE_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t seed, state, microseconds;
    uint64_t reseedings, first_reseed;
} chance;

extern chance *rpskit_chance;
void rpskit_random_bytes(void *bytes, size_t size);

#endif
