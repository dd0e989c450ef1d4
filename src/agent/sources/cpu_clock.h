// The kernel's clocks that signal one thread as it uses the CPU. cpu_ledger.h says why there are
// two. Start and stop clocks one at a time.
#ifndef CAMEO_AGENT_SOURCES_CPU_CLOCK_H
#define CAMEO_AGENT_SOURCES_CPU_CLOCK_H

#include "agent/sources/cpu_ledger.h"

#include <stdatomic.h>

/// All zeroes is a stopped clock.
typedef struct {
    atomic_bool running, is_in_use;
    bool has_timer, in_first_period;
    int perf, timer;
    cpu_ledger ledger;
} cpu_clock;

/// 0 if this process can have the clock, or the errno that says why not.
int cpu_clock_try_perf(void);
int cpu_clock_try_timer(void);

/// Whether system calls pass a filter, which may kill a process for asking for the perf clock.
bool cpu_clock_is_filtered(void);

/// Starts the timer, and the perf clock if `with_perf`. Leaves out either if it is refused, or if
/// it would take more than half of the descriptors or queued signals that the program may have.
/// False if neither started.
bool cpu_clock_start(cpu_clock *clock, uint32_t tid, int signal, int64_t period, bool with_perf);

/// Waits for a handler that is using the clock.
void cpu_clock_stop(cpu_clock *clock);

/// For the thread's signal handler: true if the clock is running. It then stays as it is, with its
/// descriptor, until cpu_clock_leave, which must follow in either case.
bool cpu_clock_enter(cpu_clock *clock);
void cpu_clock_leave(cpu_clock *clock);

/// Whether `clock` sent the signal being handled, and if so of which kind it is. The last two
/// arguments are the handler's. Safe in a signal handler.
bool cpu_clock_claims(cpu_clock *clock, cpu_signal *kind, const void *siginfo,
                      const void *ucontext);

/// Whether a signal found its thread returning from a system call or, where the CPU tells, a fault.
bool cpu_context_left_kernel(const void *ucontext);

#endif
