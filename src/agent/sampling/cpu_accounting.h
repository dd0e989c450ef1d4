// Decides the value of each signal from a thread's two clocks, so that the thread's samples add up
// to its CPU time, and each part of that time is charged where it was spent. Calls nothing.
//
// The perf clock is precise, but signals only when it expires in user mode: a signal sent inside a
// system call could make that call fail. The timer signals on the kernel's own tick, as the thread
// returns to user mode, wherever it was. With both, perf's ticks are charged the user time, and the
// ticks that it skipped go to the next timer signal that finds the thread leaving the kernel. With
// the timer alone, each signal is charged all the time since the last.
#ifndef CAMEO_AGENT_SAMPLING_CPU_ACCOUNTING_H
#define CAMEO_AGENT_SAMPLING_CPU_ACCOUNTING_H

#include <stdbool.h>
#include <stdint.h>

enum {
    /// The usual rate of the kernel's tick, and so the most that the timer can be counted on for.
    CPU_USUAL_KERNEL_HZ = 250
};

/// Times are nanoseconds on the thread's CPU clock.
typedef struct {
    int64_t period;
    bool has_perf;
    bool lacks_timer; // so no signal will ever be charged the skipped ticks
    int64_t charged;  // samples account for all time up to here
    int64_t last_perf_tick, last_timer_tick;
    int64_t min_value; // at the first signal of the timer alone
    int64_t deferred;  // charged, but left for the next sample to carry
    int64_t backlog;   // from before the perf clock started; its samples take a period each
    int64_t throttled_until;
    int64_t discarded; // time up to here is counted as lost
} cpu_accounting;

typedef enum {
    CPU_PERF_TICK,
    CPU_TIMER_IN_USER,
    CPU_TIMER_AFTER_KERNEL,
} cpu_signal;

/// Starts the accounting for two clocks that first fire at `first_tick`. If that is a random part
/// of a period away, threads that live for less than a period get their share on average.
void cpu_accounting_open(cpu_accounting *accounting, int64_t period, int64_t first_tick);

/// The same for the timer alone, whose signal waits for the kernel's next tick. A short thread may
/// be gone by then, so `expiry` is that random part rounded down to whole kernel ticks.
void cpu_accounting_open_timer(cpu_accounting *accounting, int64_t period, int64_t kernel_tick,
                               int64_t expiry);

/// The perf clock joins the timer, and will first fire at `first_tick`.
void cpu_accounting_add_perf(cpu_accounting *accounting, int64_t first_tick);

/// The perf clock stops. Returns what cpu_accounting_charge_skipped does.
int64_t cpu_accounting_drop_perf(cpu_accounting *accounting, int64_t now);

/// The value of the sample to take now, or 0 for none.
int64_t cpu_accounting_charge(cpu_accounting *accounting, cpu_signal signal, int64_t now);

/// Defers samples after one that began at `start` and took `cost`, so that slow walks at a high
/// rate cannot take all of a thread's time. The next sample carries their value.
void cpu_accounting_throttle(cpu_accounting *accounting, int64_t start, int64_t cost);

/// Charges the ticks that perf has skipped and no signal has been charged, and returns their value.
int64_t cpu_accounting_charge_skipped(cpu_accounting *accounting, int64_t now);

// Unlike the rest, these may be called while the thread's handler runs.

/// The least time between two signals of the timer.
int64_t cpu_accounting_timer_period(const cpu_accounting *accounting);

/// The CPU time that is neither in a sample nor discarded.
int64_t cpu_accounting_unattributed(const cpu_accounting *accounting, int64_t now);

/// Whether the thread has gone far longer without a signal than it would in user code.
bool cpu_accounting_is_overdue(const cpu_accounting *accounting, int64_t now);

/// Discards the whole periods of unattributed time, and returns their number.
int64_t cpu_accounting_discard(cpu_accounting *accounting, int64_t now);

#endif
