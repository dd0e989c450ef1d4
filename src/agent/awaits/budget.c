// Polls earn a share of the process's CPU time, and a larger one of what it leaves of one core.
// That may not be free, under a quota or beside other processes; the worker then wakes late.
#include "agent/awaits/budget.h"

#include "agent/base/os.h"

#define SHARE_OF_USED 0.0125
#define SHARE_OF_UNUSED 0.05
#define MIN_SHARE 0.005
#define NEARLY_IDLE 0.1 // of a core
#define LATE 0.05       // of the worker's time

#define REVIEW_PERIOD (200 * OS_MILLISECOND)
#define MAX_SAVED (100.0 * OS_MILLISECOND)
#define MAX_SPARE_PER_POLL (20.0 * OS_MILLISECOND)
#define MAX_DEBT_POLLS 25 // learning new classes may take long, once

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

poll_budget budget_start(uint64_t period, budget_clocks clocks, uint64_t process_cpu_time)
{
    return (poll_budget){.period = period,
                         .share = SHARE_OF_USED,
                         .saved = MAX_SAVED,
                         .last = clocks,
                         .last_review = clocks,
                         .process_cpu_time = process_cpu_time};
}

bool budget_allows_poll(poll_budget *b, budget_clocks clocks)
{
    uint64_t elapsed = clocks.now - b->last.now;
    uint64_t expected = b->period + (clocks.worker_cpu_time - b->last.worker_cpu_time);
    b->late += elapsed > expected ? elapsed - expected : 0;
    b->last = clocks;
    b->earned = lesser(b->earned + b->share * (double)elapsed, MAX_SAVED);
    b->saved = lesser(b->saved + b->share * (double)elapsed, MAX_SAVED);
    return b->saved >= 0;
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
    b->share = SHARE_OF_USED * used;
    if (used < NEARLY_IDLE || (used < 1 && (double)b->late < LATE * elapsed))
        b->share += SHARE_OF_UNUSED * (1 - used);
    b->share = b->share > MIN_SHARE ? b->share : MIN_SHARE;
    b->last_review = b->last;
    b->process_cpu_time = process_cpu_time;
    b->late = 0;
}

search_allowance budget_for_search(const poll_budget *b)
{
    double spare = b->saved > b->earned ? lesser(b->saved - b->earned, MAX_SPARE_PER_POLL) : 0;
    return (search_allowance){.new_memory = (uint64_t)(0.35 * b->earned + 0.5 * spare),
                              .survivors = (uint64_t)(0.2 * b->earned + 0.25 * spare),
                              .whole_heap = (uint64_t)(0.15 * b->earned)};
}

void budget_spend(poll_budget *b, uint64_t cpu_time)
{
    double most_debt = MAX_DEBT_POLLS * b->share * (double)b->period;
    b->saved -= lesser((double)cpu_time, b->saved + most_debt);
    b->earned = 0;
}
