// cpu_accounting.h. Runs in signal handlers.
#include "agent/sampling/cpu_accounting.h"

enum {
    LEAST_GAP_PER_COST = 4, // so sampling takes a quarter of a thread's time at most
    USUAL_KERNEL_TICK = 1000 * 1000 * 1000 / CPU_USUAL_KERNEL_HZ,

    // Ticks are also skipped in interrupts, which no timer signal ever reveals. So that such time
    // is not heaped on whichever system call comes next, a timer signal pays for little more than
    // the time that it stands for, and a debt of more than eight timer periods goes to user code.
    MAX_PAID_PERCENT = 125,
    MAX_OWED = 8,
    OVERDUE = 32,
};

static int64_t least(int64_t a, int64_t b)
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
    *accounting = (cpu_accounting){.period = period, .has_perf = true, .written_off = INT64_MIN};
    start_at(accounting, first_tick - period);
}

void cpu_accounting_open_timer(cpu_accounting *accounting, int64_t period, int64_t kernel_tick,
                               int64_t expiry)
{
    int64_t worth = period > kernel_tick ? period : kernel_tick;
    *accounting = (cpu_accounting){.period = period, .least_due = worth, .written_off = INT64_MIN};
    start_at(accounting, expiry + kernel_tick - worth);
}

void cpu_accounting_add_perf(cpu_accounting *accounting, int64_t first_tick)
{
    int64_t start = first_tick - accounting->period;
    int64_t before = cpu_accounting_unattributed(accounting, start);
    accounting->has_perf = true;
    accounting->carried = before > 0 ? before : 0;
    accounting->least_due = 0;
    accounting->written_off = INT64_MIN;
    start_at(accounting, start - before + accounting->carried);
    accounting->last_perf_tick = start;
}

int64_t cpu_accounting_drop_perf(cpu_accounting *accounting, int64_t now)
{
    int64_t due =
        cpu_accounting_charge_skipped(accounting, now) + accounting->carried + accounting->held;
    accounting->has_perf = false;
    accounting->carried = accounting->held = 0;
    return due;
}

static int64_t charge_timer_alone(cpu_accounting *accounting, int64_t now)
{
    int64_t owed = now - accounting->charged;
    int64_t due = owed > accounting->least_due ? owed : accounting->least_due;
    accounting->least_due = 0;
    start_at(accounting, now);
    return due;
}

static int64_t due_at_perf_tick(cpu_accounting *accounting, int64_t now)
{
    int64_t gap = now - accounting->last_perf_tick;
    int64_t owed = now - accounting->charged;
    accounting->last_perf_tick = now;
    if (owed <= accounting->period / 2)
        return 0; // perf also ticks through time that a hypervisor took from the thread
    if (now < accounting->rest_until)
        return least(gap, owed); // a long walk swallows ticks
    int64_t excess = owed - MAX_OWED * cpu_accounting_timer_period(accounting);
    return excess > accounting->period && !accounting->lacks_timer ? excess : accounting->period;
}

static int64_t owed_for_skipped_ticks(const cpu_accounting *accounting, int64_t now)
{
    int64_t left_for_perf = (now - accounting->last_perf_tick) % accounting->period;
    return now - accounting->charged - left_for_perf;
}

static int64_t due_at_timer_tick(cpu_accounting *accounting, bool after_kernel, int64_t now)
{
    int64_t gap = now - accounting->last_timer_tick;
    accounting->last_timer_tick = now;
    int64_t owed = owed_for_skipped_ticks(accounting, now);
    int64_t due = after_kernel ? least(owed, gap * MAX_PAID_PERCENT / 100)
                               : owed - MAX_OWED * cpu_accounting_timer_period(accounting);
    return due > accounting->period / 2 ? due : 0;
}

int64_t cpu_accounting_charge(cpu_accounting *accounting, cpu_signal signal, int64_t now)
{
    int64_t written_off = __atomic_load_n(&accounting->written_off, __ATOMIC_RELAXED);
    if (written_off > accounting->charged)
        start_at(accounting, now - accounting->period); // nor was the rest of that time spent here
    if (!accounting->has_perf)
        return charge_timer_alone(accounting, now);

    int64_t due = signal == CPU_PERF_TICK
                      ? due_at_perf_tick(accounting, now)
                      : due_at_timer_tick(accounting, signal == CPU_TIMER_AFTER_KERNEL, now);
    if (due <= 0)
        return 0;
    __atomic_store_n(&accounting->charged, accounting->charged + due, __ATOMIC_RELAXED);
    if (signal != CPU_PERF_TICK)
        return due; // the timer is too slow to need a rest

    int64_t extra = least(accounting->carried, accounting->period);
    accounting->carried -= extra;
    accounting->held += due + extra;
    if (now < accounting->rest_until)
        return 0;
    due = accounting->held;
    accounting->held = 0;
    return due;
}

void cpu_accounting_throttle(cpu_accounting *accounting, int64_t start, int64_t cost)
{
    accounting->rest_until = start + cost * LEAST_GAP_PER_COST;
}

int64_t cpu_accounting_charge_skipped(cpu_accounting *accounting, int64_t now)
{
    int64_t owed = owed_for_skipped_ticks(accounting, now);
    if (!accounting->has_perf || accounting->written_off > accounting->charged ||
        owed <= accounting->period / 2)
        return 0;
    if (!accounting->lacks_timer)
        owed = least(owed, MAX_OWED * cpu_accounting_timer_period(accounting));
    __atomic_store_n(&accounting->charged, accounting->charged + owed, __ATOMIC_RELAXED);
    return owed;
}

int64_t cpu_accounting_unattributed(const cpu_accounting *accounting, int64_t now)
{
    int64_t charged = __atomic_load_n(&accounting->charged, __ATOMIC_RELAXED);
    return now - (charged > accounting->written_off ? charged : accounting->written_off);
}

bool cpu_accounting_is_overdue(const cpu_accounting *accounting, int64_t now)
{
    int64_t charged = __atomic_load_n(&accounting->charged, __ATOMIC_RELAXED);
    return now - charged > OVERDUE * cpu_accounting_timer_period(accounting);
}

int64_t cpu_accounting_discard(cpu_accounting *accounting, int64_t now)
{
    int64_t time = cpu_accounting_unattributed(accounting, now);
    if (time < accounting->period)
        return 0;
    __atomic_store_n(&accounting->written_off, now - time % accounting->period, __ATOMIC_RELAXED);
    return time / accounting->period;
}
