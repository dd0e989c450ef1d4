// Decides how much CPU time the polls of `await` may take. Makes no call.
#ifndef CAMEO_AGENT_AWAITS_BUDGET_H
#define CAMEO_AGENT_AWAITS_BUDGET_H

#include <stdbool.h>
#include <stdint.h>

/// In nanoseconds.
typedef struct {
    uint64_t now, worker_cpu_time;
} budget_clocks;

/// Nanoseconds of CPU time for the searches of one poll.
typedef struct {
    uint64_t new_memory, survivors, whole_heap;
} search_allowance;

typedef struct {
    uint64_t period; ///< That the worker sleeps for between polls.
    double share;    ///< Of a core.
    double saved;    ///< CPU time; less than 0 for a debt.
    double reserve;  ///< What was not spent, of which a busy process gives only a little.
    double earned;   ///< Since the last poll.
    double use;      ///< Cores that the process uses, smoothed.
    double lateness; ///< The share of its time by which the worker oversleeps, smoothed.
    bool is_busy;
    budget_clocks last, last_review;
    uint64_t process_cpu_time, late; ///< At the last review, and since.
} poll_budget;

poll_budget budget_start(uint64_t period, budget_clocks clocks, uint64_t process_cpu_time);

/// Call it once in each period. False if this poll is to be skipped.
bool budget_allows_poll(poll_budget *b, budget_clocks clocks);

bool budget_wants_review(const poll_budget *b);

/// Sets the share from how busy the process has been.
void budget_review(poll_budget *b, uint64_t process_cpu_time);

/// The searches leave part of what was earned for looking at the chains.
search_allowance budget_for_search(const poll_budget *b);

void budget_spend(poll_budget *b, uint64_t cpu_time);

#endif
