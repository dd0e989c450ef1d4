// The counters as they are at one time, and the limit on what taking them may cost.
#ifndef CAMEO_AGENT_COUNTERS_READING_H
#define CAMEO_AGENT_COUNTERS_READING_H

#include "recording/counters.h"

#include <stdbool.h>
#include <stdint.h>

/// Starts as zeroes.
typedef struct {
    uint32_t known; ///< A bit for each recording_counter_kind.
    uint64_t values[RECORDING_COUNTER_COUNT];
} counter_reading;

static inline void counter_set(counter_reading *reading, recording_counter_kind kind,
                               uint64_t value)
{
    reading->known |= 1u << kind;
    reading->values[kind] = value;
}

/// For a figure whose cost grows with the process. It gets a 400th of a core, and is left out of
/// readings while it has used more. Starts as zeroes.
typedef struct {
    uint64_t paid_until; ///< The time by which its share covers all that it has cost.
} counter_budget;

enum {
    COUNTER_BUDGET_SHARE = 400,
    COUNTER_BUDGET_RESERVE_MS = 10, ///< Of CPU time, for first readings, which learn the runtime.
};

static inline bool counter_budget_allows(const counter_budget *budget, uint64_t now)
{
    return budget->paid_until <=
           now + UINT64_C(1000000) * COUNTER_BUDGET_RESERVE_MS * COUNTER_BUDGET_SHARE;
}

static inline void counter_budget_spend(counter_budget *budget, uint64_t now, uint64_t cost)
{
    budget->paid_until =
        (budget->paid_until > now ? budget->paid_until : now) + cost * COUNTER_BUDGET_SHARE;
}

#endif
