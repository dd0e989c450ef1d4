// Decides what each signal from a thread's two clocks is worth, so that the thread's samples add up
// to its CPU time, and each part of that time is charged where it was spent. Calls nothing.
//
// The perf clock is precise, but speaks only when its tick finds the thread in user code: a signal
// sent inside a system call could make that call fail. The timer speaks on the kernel's own tick,
// as the thread returns to user code, wherever it was. With both, perf's ticks pay for user time,
// and the ones that it skipped are paid by the next timer signal that finds the thread coming out
// of the kernel. With the timer alone, each signal pays for all the time since the last.
#ifndef CAMEO_AGENT_SOURCES_CPU_LEDGER_H
#define CAMEO_AGENT_SOURCES_CPU_LEDGER_H

#include <stdbool.h>
#include <stdint.h>

/// Times are nanoseconds on the thread's CPU clock.
typedef struct {
    int64_t period;
    bool has_perf;
    int64_t charged; // samples account for all time up to here
    int64_t last_perf_tick, last_timer_tick;
    int64_t least_due; // at the first signal of the timer alone
    int64_t held;      // charged, but left for the next sample to carry
    int64_t rest_until;
    int64_t written_off; // up to here
} cpu_ledger;

typedef enum {
    CPU_PERF_TICK,
    CPU_TIMER_IN_USER,
    CPU_TIMER_AFTER_KERNEL,
} cpu_signal;

/// Starts a ledger whose two clocks first fire at `first_tick`. If that is a random part of a
/// period away, threads that live for less than a period get their share on average.
void cpu_ledger_open(cpu_ledger *ledger, int64_t period, int64_t first_tick);

/// The same for the timer alone, whose signal waits for the kernel's next tick. A short thread may
/// be gone by then, so `expiry` is that random part rounded down to whole kernel ticks.
void cpu_ledger_open_timer(cpu_ledger *ledger, int64_t period, int64_t kernel_tick, int64_t expiry);

/// The value of the sample to take now, or 0 for none.
int64_t cpu_ledger_charge(cpu_ledger *ledger, cpu_signal signal, int64_t now);

/// Holds back samples after one of `frames` frames, so that walking deep stacks at a high rate
/// cannot take all of a thread's time. The next sample carries their value.
void cpu_ledger_rest(cpu_ledger *ledger, int64_t now, uint64_t frames);

/// What is owed for skipped ticks, once the clocks have stopped and no signal will pay it.
int64_t cpu_ledger_close(const cpu_ledger *ledger, int64_t now);

// Unlike the rest, these two may be called on another thread.

/// Whether the thread has gone far longer without a signal than it would in user code.
bool cpu_ledger_is_overdue(const cpu_ledger *ledger, int64_t now);

/// Gives up the time since the last signal or the last call, and returns its number of periods.
int64_t cpu_ledger_write_off(cpu_ledger *ledger, int64_t now);

#endif
