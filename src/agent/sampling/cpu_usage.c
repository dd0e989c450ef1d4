// Classifies a thread by its rate of switches, and by the share of its timer's signals that came.
#include "agent/sampling/cpu_usage.h"

enum {
    // The perf clock costs about 2 us at each switch, so this holds it to about 1%.
    MIN_MEAN_RUN = 200 * 1000,
    // CPU time between two counts. The short one holds while the thread may be about to get perf.
    SHORT_SPAN = 2 * 1000 * 1000,
    LONG_SPAN = 50 * 1000 * 1000,
    // By chance the timer misses a tenth of its signals or so, and rarely two thirds of eight.
    MIN_PERIODS = 8,
    MAX_PERIODS_PER_SIGNAL = 3,
};

void cpu_usage_start(cpu_usage *usage, uint64_t time, int64_t cpu_time)
{
    usage->last_attributed = time;
    usage->last_observed = usage->active_since = usage->last_active = time;
    usage->seen = usage->switches_counted_at = usage->signals_counted_at = cpu_time;
    usage->timer_signals = 0;
    usage->refuses_signals = usage->was_counted = false;
    usage->switches_often = usage->avoids_ticks = false;
}

bool cpu_usage_observe(cpu_usage *usage, uint64_t time, int64_t cpu_time)
{
    bool has_run = cpu_time != usage->seen;
    usage->seen = cpu_time;
    if (has_run && usage->last_active != usage->last_observed)
        usage->active_since = usage->last_observed;
    if (has_run)
        usage->last_active = time;
    usage->last_observed = time;
    return has_run;
}

bool cpu_usage_is_due(const cpu_usage *usage, bool has_perf)
{
    bool is_classified = usage->switches_often || (has_perf && usage->was_counted);
    return usage->seen - usage->switches_counted_at >= (is_classified ? LONG_SPAN : SHORT_SPAN);
}

void cpu_usage_count(cpu_usage *usage, uint64_t switches, int64_t timer_period)
{
    int64_t span = usage->seen - usage->switches_counted_at;
    usage->switches_often = (int64_t)(switches - usage->switches) > span / MIN_MEAN_RUN;
    usage->was_counted = true;
    usage->switches = switches;
    usage->switches_counted_at = usage->seen;

    int64_t periods = (usage->seen - usage->signals_counted_at) / timer_period;
    if (periods < MIN_PERIODS)
        return;
    int64_t signals = atomic_exchange(&usage->timer_signals, 0);
    usage->avoids_ticks = signals * MAX_PERIODS_PER_SIGNAL < periods;
    usage->signals_counted_at = usage->seen;
}
