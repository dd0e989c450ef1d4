// Chooses the allocations to sample. Each byte has a chance of one in the period, so a block of
// that size or more is always chosen, and a smaller one stands for a whole period. The period grows
// for each site that is sampled too often, and the others keep theirs. It depends only on the past,
// so totals are unbiased. Lock-free; calls nothing.
#ifndef CAMEO_AGENT_NATIVEMEM_SAMPLER_H
#define CAMEO_AGENT_NATIVEMEM_SAMPLER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    SAMPLER_PERIOD_BITS = 16,
    SAMPLER_PERIOD = 1 << SAMPLER_PERIOD_BITS, // the least
};

/// The random number that follows `last`, in a sequence that `seed` chooses.
static inline uint64_t sampler_next(uint64_t last, uint64_t seed)
{
    return (last + (seed | 1)) * UINT64_C(6364136223846793005);
}

/// False if sampler_weigh would give 0 at any site.
static inline bool sampler_may_choose(uint64_t random, uint64_t size)
{
    return random >> (64 - SAMPLER_PERIOD_BITS) < size;
}

/// The bytes that the block stands for, or 0 if it is not chosen. `site` is any number that tells
/// its callers from others.
uint64_t sampler_weigh(uint64_t random, uint64_t size, uint64_t site);

// These two are for one thread at a time.

void sampler_reset(void);

/// Shortens the periods again, as time passes.
void sampler_tick(uint64_t elapsed_ns);

#endif
