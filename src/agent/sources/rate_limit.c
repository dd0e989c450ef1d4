// Chooses the events to keep. Each sample moves `booked_until` on by 1/rate seconds, and the stride
// grows with the number of samples by which that is ahead of the clock, past the burst.
#include "agent/sources/rate_limit.h"

#include "agent/base/os.h"

enum {
    EXCESS_PER_DOUBLING = 64, // in samples
    MAX_DOUBLINGS = 20,
};

// A position counts strides, in fixed point, so a stride can change its length part way.
#define WHOLE_STRIDE (UINT64_C(1) << 32)

static uint64_t hash(uint64_t n)
{
    n = (n + 1) * UINT64_C(0x9E3779B97F4A7C15);
    n = (n ^ n >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    n = (n ^ n >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return n ^ n >> 32;
}

static uint64_t sample_interval(const rate_limit *limit)
{
    return OS_SECOND / limit->rate;
}

static void book_sample(rate_limit *limit, uint64_t now)
{
    uint64_t until = atomic_load(&limit->booked_until);
    while (!atomic_compare_exchange_weak(&limit->booked_until, &until,
                                         (until > now ? until : now) + sample_interval(limit)))
        continue;
}

// 0 while the samples are within the burst.
static uint64_t stride_at(rate_limit *limit, uint64_t now)
{
    uint64_t until = atomic_load(&limit->booked_until);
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
    uint64_t point = of_stride * WHOLE_STRIDE + hash(of_stride) % WHOLE_STRIDE;
    return point - from < length;
}

uint64_t rate_limit_weigh(rate_limit *limit, uint64_t value, uint64_t now)
{
    uint64_t stride = stride_at(limit, now);
    if (value >= stride) {
        book_sample(limit, now);
        return value;
    }
    uint64_t length = (uint64_t)((double)value / (double)stride * (double)WHOLE_STRIDE);
    uint64_t from = atomic_fetch_add(&limit->position, length);
    uint64_t first = from / WHOLE_STRIDE, last = (from + length) / WHOLE_STRIDE;
    uint64_t points = covers_point(from, length, first);
    if (last != first) {
        // Not at the point itself, or what follows a point would be worth more than what precedes.
        book_sample(limit, now);
        points += covers_point(from, length, last);
    }
    return points * stride;
}

uint64_t rate_limit_divide(uint64_t value, uint64_t divisor)
{
    static _Atomic uint64_t draws;
    return (value + hash(atomic_fetch_add(&draws, 1)) % divisor) / divisor;
}
