// Keeps the CPU time up to which a thread's samples account for it, and moves that on at each
// signal. Runs in signal handlers.
#include "agent/sampling/cpu_accounting.h"

enum {
    MIN_GAP_PER_COST = 4, // so sampling takes a quarter of a thread's time at most
    USUAL_KERNEL_TICK = 1000 * 1000 * 1000 / CPU_USUAL_KERNEL_HZ,

    // Ticks are also skipped in interrupts, which no timer signal ever reveals. So that such time
    // is not all charged to whichever system call comes next, a timer signal is charged little more
    // than the time that it stands for, and unattributed time past eight timer periods goes to user
    // code.
    MAX_CHARGED_PERCENT = 125,
    MAX_UNCHARGED_PERIODS = 8,
    OVERDUE_PERIODS = 32,
};

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

int64_t cpu_accounting_timer_period(const cpu_accounting *accounting)
{
    return accounting->period > USUAL_KERNEL_TICK ? accounting->period : USUAL_KERNEL_TICK;
}

static void start_at(cpu_accounting *accounting, int64_t time)
{
    __atomic_store_n(&accounting->charged, time, __ATOMIC_RELAXED);
    accounting->last_perf_tick = accounting->last_timer_tick = time;
}

void cpu_accounting_open(cpu_accounting *accounting, int64_t period, int64_t first_tick)
{
    *accounting = (cpu_accounting){.period = period, .has_perf = true, .discarded = INT64_MIN};
    start_at(accounting, first_tick - period);
}

void cpu_accounting_open_timer(cpu_accounting *accounting, int64_t period, int64_t kernel_tick,
                               int64_t expiry)
{
    int64_t first_value = period > kernel_tick ? period : kernel_tick;
    *accounting =
        (cpu_accounting){.period = period, .min_value = first_value, .discarded = INT64_MIN};
    start_at(accounting, expiry + kernel_tick - first_value);
}

void cpu_accounting_add_perf(cpu_accounting *accounting, int64_t first_tick)
{
    int64_t start = first_tick - accounting->period;
    int64_t before = cpu_accounting_unattributed(accounting, start);
    accounting->has_perf = true;
    accounting->backlog = before > 0 ? before : 0;
    accounting->min_value = 0;
    accounting->discarded = INT64_MIN;
    start_at(accounting, start - before + accounting->backlog);
    accounting->last_perf_tick = start;
}

int64_t cpu_accounting_drop_perf(cpu_accounting *accounting, int64_t now)
{
    int64_t value =
        cpu_accounting_charge_skipped(accounting, now) + accounting->backlog + accounting->deferred;
    accounting->has_perf = false;
    accounting->backlog = accounting->deferred = 0;
    return value;
}

static int64_t charge_timer_alone(cpu_accounting *accounting, int64_t now)
{
    int64_t uncharged = now - accounting->charged;
    int64_t value = uncharged > accounting->min_value ? uncharged : accounting->min_value;
    accounting->min_value = 0;
    start_at(accounting, now);
    return value;
}

static int64_t value_of_perf_tick(cpu_accounting *accounting, int64_t now)
{
    int64_t gap = now - accounting->last_perf_tick;
    int64_t uncharged = now - accounting->charged;
    accounting->last_perf_tick = now;
    if (uncharged <= accounting->period / 2)
        return 0; // perf also ticks through time that a hypervisor took from the thread
    if (now < accounting->throttled_until)
        return smaller(gap, uncharged); // ticks are lost during a long walk
    int64_t excess = uncharged - MAX_UNCHARGED_PERIODS * cpu_accounting_timer_period(accounting);
    return excess > accounting->period && !accounting->lacks_timer ? excess : accounting->period;
}

static int64_t time_of_skipped_ticks(const cpu_accounting *accounting, int64_t now)
{
    int64_t left_for_perf = (now - accounting->last_perf_tick) % accounting->period;
    return now - accounting->charged - left_for_perf;
}

static int64_t value_of_timer_tick(cpu_accounting *accounting, bool after_kernel, int64_t now)
{
    int64_t gap = now - accounting->last_timer_tick;
    accounting->last_timer_tick = now;
    int64_t uncharged = time_of_skipped_ticks(accounting, now);
    int64_t value =
        after_kernel ? smaller(uncharged, gap * MAX_CHARGED_PERCENT / 100)
                     : uncharged - MAX_UNCHARGED_PERIODS * cpu_accounting_timer_period(accounting);
    return value > accounting->period / 2 ? value : 0;
}

int64_t cpu_accounting_charge(cpu_accounting *accounting, cpu_signal signal, int64_t now)
{
    int64_t discarded = __atomic_load_n(&accounting->discarded, __ATOMIC_RELAXED);
    if (discarded > accounting->charged)
        start_at(accounting, now - accounting->period); // nor was the rest of that time spent here
    if (!accounting->has_perf)
        return charge_timer_alone(accounting, now);

    int64_t value = signal == CPU_PERF_TICK
                        ? value_of_perf_tick(accounting, now)
                        : value_of_timer_tick(accounting, signal == CPU_TIMER_AFTER_KERNEL, now);
    if (value <= 0)
        return 0;
    __atomic_store_n(&accounting->charged, accounting->charged + value, __ATOMIC_RELAXED);
    if (signal != CPU_PERF_TICK)
        return value; // the timer is too slow to need throttling

    int64_t extra = smaller(accounting->backlog, accounting->period);
    accounting->backlog -= extra;
    accounting->deferred += value + extra;
    if (now < accounting->throttled_until)
        return 0;
    value = accounting->deferred;
    accounting->deferred = 0;
    return value;
}

void cpu_accounting_throttle(cpu_accounting *accounting, int64_t start, int64_t cost)
{
    accounting->throttled_until = start + cost * MIN_GAP_PER_COST;
}

int64_t cpu_accounting_charge_skipped(cpu_accounting *accounting, int64_t now)
{
    int64_t uncharged = time_of_skipped_ticks(accounting, now);
    if (!accounting->has_perf || accounting->discarded > accounting->charged ||
        uncharged <= accounting->period / 2)
        return 0;
    if (!accounting->lacks_timer)
        uncharged =
            smaller(uncharged, MAX_UNCHARGED_PERIODS * cpu_accounting_timer_period(accounting));
    __atomic_store_n(&accounting->charged, accounting->charged + uncharged, __ATOMIC_RELAXED);
    return uncharged;
}

int64_t cpu_accounting_unattributed(const cpu_accounting *accounting, int64_t now)
{
    int64_t charged = __atomic_load_n(&accounting->charged, __ATOMIC_RELAXED);
    return now - (charged > accounting->discarded ? charged : accounting->discarded);
}

bool cpu_accounting_is_overdue(const cpu_accounting *accounting, int64_t now)
{
    int64_t charged = __atomic_load_n(&accounting->charged, __ATOMIC_RELAXED);
    return now - charged > OVERDUE_PERIODS * cpu_accounting_timer_period(accounting);
}

int64_t cpu_accounting_discard(cpu_accounting *accounting, int64_t now)
{
    int64_t time = cpu_accounting_unattributed(accounting, now);
    if (time < accounting->period)
        return 0;
    __atomic_store_n(&accounting->discarded, now - time % accounting->period, __ATOMIC_RELAXED);
    return time / accounting->period;
}
