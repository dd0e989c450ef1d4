// Chooses the events to keep. Each sample moves `used_until` on by 1/rate seconds, and the stride
// grows with the number of samples by which that is ahead of the clock, past the burst.
#include "agent/sources/rate_limit.h"

#include "agent/base/os.h"
#include "util/hash_table.h"

enum {
    EXCESS_PER_DOUBLING = 64, // in samples
    MAX_DOUBLINGS = 20,
};

// A position counts strides, in fixed point, so a stride can change its length part way.
#define WHOLE_STRIDE (UINT64_C(1) << 32)

static uint64_t sample_interval(const rate_limit *limit)
{
    return OS_SECOND / limit->rate;
}

static void count_sample(rate_limit *limit, uint64_t now)
{
    uint64_t until = atomic_load(&limit->used_until);
    while (!atomic_compare_exchange_weak(&limit->used_until, &until,
                                         (until > now ? until : now) + sample_interval(limit)))
        continue;
}

// 0 while the samples are within the burst.
static uint64_t stride_at(rate_limit *limit, uint64_t now)
{
    uint64_t until = atomic_load(&limit->used_until);
    uint64_t ahead = until > now ? (until - now) / sample_interval(limit) : 0;
    if (ahead <= limit->burst)
        return 0;
    uint64_t excess = ahead - limit->burst;
    uint64_t doublings = excess / EXCESS_PER_DOUBLING;
    if (doublings >= MAX_DOUBLINGS)
        return limit->unit << MAX_DOUBLINGS;
    return (limit->unit << doublings) * (EXCESS_PER_DOUBLING + excess % EXCESS_PER_DOUBLING) /
           EXCESS_PER_DOUBLING;
}

static uint64_t covers_point(uint64_t from, uint64_t length, uint64_t of_stride)
{
    uint64_t point = of_stride * WHOLE_STRIDE + hash_mix(of_stride + 1) % WHOLE_STRIDE;
    return point - from < length;
}

uint64_t rate_limit_weigh(rate_limit *limit, uint64_t value, uint64_t now)
{
    uint64_t stride = stride_at(limit, now);
    if (value >= stride) {
        count_sample(limit, now);
        return value;
    }
    uint64_t length = (uint64_t)((double)value / (double)stride * (double)WHOLE_STRIDE);
    uint64_t from = atomic_fetch_add(&limit->position, length);
    uint64_t first = from / WHOLE_STRIDE, last = (from + length) / WHOLE_STRIDE;
    uint64_t points = covers_point(from, length, first);
    if (last != first) {
        // Not at the point itself, or what follows a point would be worth more than what precedes.
        count_sample(limit, now);
        points += covers_point(from, length, last);
    }
    return points * stride;
}

uint64_t rate_limit_divide(uint64_t value, uint64_t divisor)
{
    static _Atomic uint64_t draws;
    return (value + hash_mix(++draws) % divisor) / divisor;
}
