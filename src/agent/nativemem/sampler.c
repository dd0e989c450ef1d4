// Keeps a leaky bucket for each site and size, and one for all. A sample raises its two levels, and
// the period doubles for every few samples by which either is past its burst.
#include "agent/nativemem/sampler.h"

#include "agent/base/os.h"
#include "util/hash_table.h"

enum {
    SITE_BITS = 12,
    SITES = 1 << SITE_BITS,
    SAMPLES_PER_DOUBLING = 32,
    MAX_DOUBLINGS = 31,
    SITE_BURST = 1024,
    TOTAL_BURST = 16384,
    // A site gets more samples before its period passes 16 MB.
    COARSE_LEVEL = SITE_BURST + 8 * SAMPLES_PER_DOUBLING,
};

// Samples a second.
enum {
    SITE_RATE = 200,
    SHARED_RATE = 1000, // of all sites that are not at the coarse level
    COARSE_SITE_RATE = 1000,
    TOTAL_RATE = 3000,
};

static atomic_uint site_levels[SITES], total_level;
static double site_credit; // the part of a sample that the last tick left over

static unsigned doublings(const atomic_uint *level, unsigned burst)
{
    unsigned now = atomic_load_explicit(level, memory_order_relaxed);
    return now > burst ? (now - burst) / SAMPLES_PER_DOUBLING : 0;
}

uint64_t sampler_weigh(uint64_t random, uint64_t size, uint64_t site)
{
    uint64_t size_class = (uint64_t)__builtin_clzll(size | 1);
    atomic_uint *level = &site_levels[hash_to_bits(site + (size_class << 48), SITE_BITS)];
    unsigned own = doublings(level, SITE_BURST), all = doublings(&total_level, TOTAL_BURST);
    unsigned most = own > all ? own : all;
    unsigned bits = SAMPLER_PERIOD_BITS + (most < MAX_DOUBLINGS ? most : MAX_DOUBLINGS);
    if (random >> (64 - bits) >= size)
        return 0;
    ++*level;
    total_level++;
    return size >> bits ? size : UINT64_C(1) << bits;
}

void sampler_reset(void)
{
    for (size_t i = 0; i < SITES; i++)
        site_levels[i] = 0;
    total_level = 0;
}

static void lower(atomic_uint *level, double by, unsigned floor)
{
    unsigned now = atomic_load_explicit(level, memory_order_relaxed);
    if (now > floor)
        *level -= by < now - floor ? (unsigned)by : now - floor;
}

void sampler_tick(uint64_t elapsed_ns)
{
    double seconds = (double)elapsed_ns / OS_SECOND;
    unsigned active = 0;
    for (size_t i = 0; i < SITES; i++)
        active += atomic_load_explicit(&site_levels[i], memory_order_relaxed) != 0;
    site_credit +=
        seconds * (active > SHARED_RATE / SITE_RATE ? (double)SHARED_RATE / active : SITE_RATE);
    double whole = (double)(uint64_t)site_credit;
    site_credit -= whole;
    for (size_t i = 0; active && i < SITES; i++) {
        lower(&site_levels[i], seconds * COARSE_SITE_RATE, COARSE_LEVEL);
        lower(&site_levels[i], whole, 0);
    }
    lower(&total_level, seconds * TOTAL_RATE, 0);
}
