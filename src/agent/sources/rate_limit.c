// rate_limit.h. Each sample is paid for with 1/rate seconds, and the stride grows with the debt.
#include "agent/sources/rate_limit.h"

#include "agent/base/os.h"

enum {
    DEBT_PER_DOUBLING = 64, // in samples
    MAX_DOUBLINGS = 20,
};

// A position counts strides, in fixed point, so a stride can change its length part way.
#define WHOLE_STRIDE (UINT64_C(1) << 32)

static uint64_t scramble(uint64_t n)
{
    n = (n + 1) * UINT64_C(0x9E3779B97F4A7C15);
    n = (n ^ n >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    n = (n ^ n >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return n ^ n >> 32;
}

static uint64_t price(const thinning *t)
{
    return OS_SECOND / t->rate;
}

static void pay(thinning *t, uint64_t now)
{
    uint64_t until = atomic_load(&t->paid_until);
    while (!atomic_compare_exchange_weak(&t->paid_until, &until,
                                         (until > now ? until : now) + price(t)))
        continue;
}

// 0 while there is no debt.
static uint64_t stride_at(thinning *t, uint64_t now)
{
    uint64_t until = atomic_load(&t->paid_until);
    uint64_t ahead = until > now ? (until - now) / price(t) : 0;
    if (ahead <= t->burst)
        return 0;
    uint64_t debt = ahead - t->burst;
    uint64_t doublings = debt / DEBT_PER_DOUBLING;
    if (doublings >= MAX_DOUBLINGS)
        return t->unit << MAX_DOUBLINGS;
    return (t->unit << doublings) * (DEBT_PER_DOUBLING + debt % DEBT_PER_DOUBLING) /
           DEBT_PER_DOUBLING;
}

static uint64_t covers_point(uint64_t from, uint64_t length, uint64_t of_stride)
{
    uint64_t point = of_stride * WHOLE_STRIDE + scramble(of_stride) % WHOLE_STRIDE;
    return point - from < length;
}

uint64_t rate_limit_weigh(thinning *t, uint64_t value, uint64_t now)
{
    uint64_t stride = stride_at(t, now);
    if (value >= stride) {
        pay(t, now);
        return value;
    }
    uint64_t length = (uint64_t)((double)value / (double)stride * (double)WHOLE_STRIDE);
    uint64_t from = atomic_fetch_add(&t->position, length);
    uint64_t first = from / WHOLE_STRIDE, last = (from + length) / WHOLE_STRIDE;
    uint64_t points = covers_point(from, length, first);
    if (last != first) {
        // Not at the point itself, or what follows a point would be worth more than what precedes.
        pay(t, now);
        points += covers_point(from, length, last);
    }
    return points * stride;
}

uint64_t rate_limit_divide(uint64_t value, uint64_t divisor)
{
    static _Atomic uint64_t draws;
    return (value + scramble(atomic_fetch_add(&draws, 1)) % divisor) / divisor;
}
