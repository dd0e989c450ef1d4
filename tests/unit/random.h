// A seeded generator (SplitMix64) for property tests, so that every failure can be replayed.
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t rng_next(rng *r)
{
    uint64_t z = (r->state += 0x9E3779B97F4A7C15u);
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

// A number from 0 to bound - 1; 0 if bound is 0.
static inline size_t rng_below(rng *r, size_t bound)
{
    return bound ? (size_t)(rng_next(r) % bound) : 0;
}

static inline void rng_fill(rng *r, void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)data)[i] = (unsigned char)rng_next(r);
}

// Overwrites one to four bytes.
static inline void rng_damage(rng *r, void *data, size_t size)
{
    for (size_t n = size ? 1 + rng_below(r, 4) : 0; n > 0; n--)
        ((unsigned char *)data)[rng_below(r, size)] = (unsigned char)rng_next(r);
}

#endif
