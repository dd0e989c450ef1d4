// cpu_accounting.h. Runs in signal handlers.
#include "agent/sampling/cpu_accounting.h"

enum {
    LEAST_GAP_PER_COST = 4, // so sampling takes a quarter of a thread's time at most
    USUAL_KERNEL_TICK = 4000000,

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

int64_t cpu_accounting_timer_period(const cpu_accounting *ledger)
{
    return ledger->period > USUAL_KERNEL_TICK ? ledger->period : USUAL_KERNEL_TICK;
}

static void start_at(cpu_accounting *ledger, int64_t time)
{
    __atomic_store_n(&ledger->charged, time, __ATOMIC_RELAXED);
    ledger->last_perf_tick = ledger->last_timer_tick = time;
}

void cpu_accounting_open(cpu_accounting *ledger, int64_t period, int64_t first_tick)
{
    *ledger = (cpu_accounting){.period = period, .has_perf = true, .written_off = INT64_MIN};
    start_at(ledger, first_tick - period);
}

void cpu_accounting_open_timer(cpu_accounting *ledger, int64_t period, int64_t kernel_tick,
                               int64_t expiry)
{
    int64_t worth = period > kernel_tick ? period : kernel_tick;
    *ledger = (cpu_accounting){.period = period, .least_due = worth, .written_off = INT64_MIN};
    start_at(ledger, expiry + kernel_tick - worth);
}

void cpu_accounting_add_perf(cpu_accounting *ledger, int64_t first_tick)
{
    int64_t start = first_tick - ledger->period;
    int64_t before = cpu_accounting_unattributed(ledger, start);
    ledger->has_perf = true;
    ledger->carried = before > 0 ? before : 0;
    ledger->least_due = 0;
    ledger->written_off = INT64_MIN;
    start_at(ledger, start - before + ledger->carried);
    ledger->last_perf_tick = start;
}

int64_t cpu_accounting_drop_perf(cpu_accounting *ledger, int64_t now)
{
    int64_t due = cpu_accounting_settle(ledger, now) + ledger->carried + ledger->held;
    ledger->has_perf = false;
    ledger->carried = ledger->held = 0;
    return due;
}

static int64_t charge_timer_alone(cpu_accounting *ledger, int64_t now)
{
    int64_t owed = now - ledger->charged;
    int64_t due = owed > ledger->least_due ? owed : ledger->least_due;
    ledger->least_due = 0;
    start_at(ledger, now);
    return due;
}

static int64_t due_at_perf_tick(cpu_accounting *ledger, int64_t now)
{
    int64_t gap = now - ledger->last_perf_tick;
    int64_t owed = now - ledger->charged;
    ledger->last_perf_tick = now;
    if (owed <= ledger->period / 2)
        return 0; // perf also ticks through time that a hypervisor took from the thread
    if (now < ledger->rest_until)
        return least(gap, owed); // a long walk swallows ticks
    int64_t excess = owed - MAX_OWED * cpu_accounting_timer_period(ledger);
    return excess > ledger->period && !ledger->lacks_timer ? excess : ledger->period;
}

static int64_t owed_for_skipped_ticks(const cpu_accounting *ledger, int64_t now)
{
    int64_t left_for_perf = (now - ledger->last_perf_tick) % ledger->period;
    return now - ledger->charged - left_for_perf;
}

static int64_t due_at_timer_tick(cpu_accounting *ledger, bool after_kernel, int64_t now)
{
    int64_t gap = now - ledger->last_timer_tick;
    ledger->last_timer_tick = now;
    int64_t owed = owed_for_skipped_ticks(ledger, now);
    int64_t due = after_kernel ? least(owed, gap * MAX_PAID_PERCENT / 100)
                               : owed - MAX_OWED * cpu_accounting_timer_period(ledger);
    return due > ledger->period / 2 ? due : 0;
}

int64_t cpu_accounting_charge(cpu_accounting *ledger, cpu_signal signal, int64_t now)
{
    int64_t written_off = __atomic_load_n(&ledger->written_off, __ATOMIC_RELAXED);
    if (written_off > ledger->charged)
        start_at(ledger, now - ledger->period); // nor was the rest of that time spent here
    if (!ledger->has_perf)
        return charge_timer_alone(ledger, now);

    int64_t due = signal == CPU_PERF_TICK
                      ? due_at_perf_tick(ledger, now)
                      : due_at_timer_tick(ledger, signal == CPU_TIMER_AFTER_KERNEL, now);
    if (due <= 0)
        return 0;
    __atomic_store_n(&ledger->charged, ledger->charged + due, __ATOMIC_RELAXED);
    if (signal != CPU_PERF_TICK)
        return due; // the timer is too slow to need a rest

    int64_t extra = least(ledger->carried, ledger->period);
    ledger->carried -= extra;
    ledger->held += due + extra;
    if (now < ledger->rest_until)
        return 0;
    due = ledger->held;
    ledger->held = 0;
    return due;
}

void cpu_accounting_rest(cpu_accounting *ledger, int64_t start, int64_t cost)
{
    ledger->rest_until = start + cost * LEAST_GAP_PER_COST;
}

int64_t cpu_accounting_settle(cpu_accounting *ledger, int64_t now)
{
    int64_t owed = owed_for_skipped_ticks(ledger, now);
    if (!ledger->has_perf || ledger->written_off > ledger->charged || owed <= ledger->period / 2)
        return 0;
    if (!ledger->lacks_timer)
        owed = least(owed, MAX_OWED * cpu_accounting_timer_period(ledger));
    __atomic_store_n(&ledger->charged, ledger->charged + owed, __ATOMIC_RELAXED);
    return owed;
}

int64_t cpu_accounting_unattributed(const cpu_accounting *ledger, int64_t now)
{
    int64_t charged = __atomic_load_n(&ledger->charged, __ATOMIC_RELAXED);
    return now - (charged > ledger->written_off ? charged : ledger->written_off);
}

bool cpu_accounting_is_overdue(const cpu_accounting *ledger, int64_t now)
{
    int64_t charged = __atomic_load_n(&ledger->charged, __ATOMIC_RELAXED);
    return now - charged > OVERDUE * cpu_accounting_timer_period(ledger);
}

int64_t cpu_accounting_write_off(cpu_accounting *ledger, int64_t now)
{
    int64_t time = cpu_accounting_unattributed(ledger, now);
    if (time < ledger->period)
        return 0;
    __atomic_store_n(&ledger->written_off, now - time % ledger->period, __ATOMIC_RELAXED);
    return time / ledger->period;
}
