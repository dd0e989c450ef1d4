// cpu_ledger.h. Runs in signal handlers.
#include "agent/sources/cpu_ledger.h"

enum {
    REST_PER_FRAME = 400,           // several times what a frame takes to walk
    LONGEST_KERNEL_TICK = 10000000, // 100 Hz
    OVERDUE_AFTER_TICKS = 16,
};

void cpu_ledger_open(cpu_ledger *ledger, int64_t period, bool has_perf, int64_t first_tick)
{
    *ledger = (cpu_ledger){.period = period,
                           .has_perf = has_perf,
                           .charged = first_tick - period,
                           .last_tick = first_tick - period};
}

int64_t cpu_ledger_overdue(const cpu_ledger *ledger, int64_t now)
{
    int64_t tick = ledger->period > LONGEST_KERNEL_TICK ? ledger->period : LONGEST_KERNEL_TICK;
    int64_t owed = now - ledger->charged;
    return owed > OVERDUE_AFTER_TICKS * tick ? owed : 0;
}

static int64_t amount_due(cpu_ledger *ledger, cpu_signal signal, int64_t now)
{
    int64_t owed = now - ledger->charged;
    if (!ledger->has_perf)
        return owed;
    if (signal == CPU_PERF_TICK)
        ledger->last_tick = now;

    // Time in interrupts never shows as a return from the kernel. In the end someone must pay.
    if (signal == CPU_TIMER_AFTER_KERNEL || cpu_ledger_overdue(ledger, now))
        owed -= (now - ledger->last_tick) % ledger->period; // the next perf tick's share
    else if (signal == CPU_TIMER_IN_USER)
        return 0;
    else if (owed > ledger->period / 2)
        return ledger->period;

    // Perf also ticks through time that a hypervisor took, which the thread did not get.
    return owed > ledger->period / 2 ? owed : 0;
}

int64_t cpu_ledger_charge(cpu_ledger *ledger, cpu_signal signal, int64_t now)
{
    int64_t amount = amount_due(ledger, signal, now);
    if (amount <= 0)
        return 0;
    ledger->charged += amount;
    if (signal != CPU_PERF_TICK)
        return amount; // the timer is too slow to need a rest
    ledger->held += amount;
    if (now < ledger->rest_until)
        return 0;
    amount = ledger->held;
    ledger->held = 0;
    return amount;
}

void cpu_ledger_rest(cpu_ledger *ledger, int64_t now, uint64_t frames)
{
    ledger->rest_until = now + (int64_t)frames * REST_PER_FRAME;
}
