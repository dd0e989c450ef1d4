// Polls earn a share of the process's CPU time, and a larger one of what it leaves of one core.
// That may not be free, under a quota or beside other processes; the worker then wakes late.
#include "agent/awaits/budget.h"

#include "agent/base/os.h"

#define SHARE_OF_USED 0.0125
#define SHARE_OF_UNUSED 0.05
#define MIN_SHARE 0.01
#define NEARLY_IDLE 0.2 // of a core
#define LATE 0.05       // of the worker's time
#define BUSY 0.75       // of a core
#define BUSY_FOR_LONG 0.5

#define REVIEW_PERIOD (20 * OS_MILLISECOND)
#define SMOOTHING 8 // reviews
#define MAX_SAVED (0.5 * OS_MILLISECOND)
#define MAX_RESERVE (100.0 * OS_MILLISECOND)
#define MAX_RESERVE_PER_POLL (20.0 * OS_MILLISECOND)
#define RESERVE_WHEN_BUSY (25.0 * OS_MILLISECOND) // for polls, as a load and its loops begin
#define MAX_DEBT_POLLS 25

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

poll_budget budget_start(uint64_t period, budget_clocks clocks, uint64_t process_cpu_time)
{
    return (poll_budget){.period = period,
                         .share = SHARE_OF_USED,
                         .reserve = MAX_RESERVE,
                         .last = clocks,
                         .last_review = clocks,
                         .process_cpu_time = process_cpu_time};
}

static double usable_reserve(const poll_budget *b)
{
    double kept = b->is_busy ? MAX_RESERVE - RESERVE_WHEN_BUSY : 0;
    return b->reserve > kept ? b->reserve - kept : 0;
}

bool budget_allows_poll(poll_budget *b, budget_clocks clocks)
{
    uint64_t elapsed = clocks.now - b->last.now;
    uint64_t expected = b->period + (clocks.worker_cpu_time - b->last.worker_cpu_time);
    b->late += elapsed > expected ? elapsed - expected : 0;
    b->last = clocks;
    double earned = lesser(b->share * (double)elapsed, MAX_RESERVE_PER_POLL);
    b->earned = lesser(b->earned + earned, MAX_RESERVE_PER_POLL);
    b->saved += earned;
    if (b->saved > MAX_SAVED) {
        b->reserve = lesser(b->reserve + b->saved - MAX_SAVED, MAX_RESERVE);
        b->saved = MAX_SAVED;
    }
    return b->saved + usable_reserve(b) >= 0;
}

bool budget_wants_review(const poll_budget *b)
{
    return b->last.now - b->last_review.now >= REVIEW_PERIOD;
}

void budget_review(poll_budget *b, uint64_t process_cpu_time)
{
    double elapsed = (double)(b->last.now - b->last_review.now);
    double own = (double)(b->last.worker_cpu_time - b->last_review.worker_cpu_time);
    double used = ((double)(process_cpu_time - b->process_cpu_time) - own) / elapsed;
    b->lateness += ((double)b->late / elapsed - b->lateness) / SMOOTHING;
    b->use += (used - b->use) / SMOOTHING;
    b->is_busy =
        used > BUSY || b->use > BUSY_FOR_LONG || (b->use > NEARLY_IDLE && b->lateness > LATE);
    b->share = SHARE_OF_USED * used + (b->is_busy ? 0 : SHARE_OF_UNUSED * (1 - used));
    b->share = b->share > MIN_SHARE ? b->share : MIN_SHARE;
    b->last_review = b->last;
    b->process_cpu_time = process_cpu_time;
    b->late = 0;
}

search_allowance budget_for_search(const poll_budget *b)
{
    double spare = b->is_busy ? 0 : lesser(b->reserve, MAX_RESERVE_PER_POLL);
    return (search_allowance){
        .new_memory = (uint64_t)(0.35 * b->earned + 0.5 * spare),
        .survivors = (uint64_t)(0.2 * b->earned + 0.25 * spare),
        .whole_heap =
            (uint64_t)(0.15 * b->earned + (b->reserve > MAX_RESERVE / 2 ? 0.25 * spare : 0))};
}

void budget_spend(poll_budget *b, uint64_t cpu_time)
{
    double most_debt = MAX_DEBT_POLLS * b->share * (double)b->period;
    double beyond_saved = (double)cpu_time - b->saved;
    double from_reserve = beyond_saved > 0 ? lesser(beyond_saved, usable_reserve(b)) : 0;
    b->reserve -= from_reserve;
    double least = lesser(b->saved, -most_debt), left = b->saved + from_reserve - (double)cpu_time;
    b->saved = left > least ? left : least;
    b->earned = 0;
}
