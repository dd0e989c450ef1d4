// The kernel's two clocks that signal one thread as it uses the CPU. cpu_accounting.h says how they
// share the work. Change clocks one at a time.
#ifndef CAMEO_AGENT_SAMPLING_CPU_CLOCK_H
#define CAMEO_AGENT_SAMPLING_CPU_CLOCK_H

#include "agent/sampling/cpu_accounting.h"

#include <stdatomic.h>

/// All zeroes is a closed clock. `accounting.has_perf` is set while it has the perf clock.
typedef struct {
    atomic_bool running, is_in_use, is_paused;
    atomic_bool has_wrong_period; ///< The handler could not end its first: drop the perf clock.
    bool is_open, has_timer, in_first_period;
    int signal, perf, timer;
    cpu_accounting accounting;
} cpu_clock;

/// 0 if this process can have the clock, or the errno that says why not.
int cpu_clock_try_perf(void);
int cpu_clock_try_timer(void);

/// Whether this kernel can send the timer's signal inside a system call, which may then fail.
bool cpu_clock_timer_interrupts_calls(void);

/// Starts the accounting at the thread's CPU time `now`, with neither clock.
void cpu_clock_open(cpu_clock *clock, int64_t period, int64_t now);

// These send `clock->signal`, and return false if refused. Add the perf clock first.

/// Refuses too if it would take a descriptor from the upper half of the program's limit.
bool cpu_clock_add_perf(cpu_clock *clock, uint32_t tid);
bool cpu_clock_add_timer(cpu_clock *clock, uint32_t tid);

/// Takes an enabled perf clock that was opened elsewhere.
void cpu_clock_adopt_perf(cpu_clock *clock, uint32_t tid, int fd);

/// Returns the kernel time that now needs a sample, as does cpu_clock_charge_skipped.
int64_t cpu_clock_drop_perf(cpu_clock *clock, int64_t now);
int64_t cpu_clock_charge_skipped(cpu_clock *clock, int64_t now);

/// Unless `may_call`, the timer runs on until cpu_clock_delete_dropped.
void cpu_clock_drop_timer(cpu_clock *clock, bool may_call);
bool cpu_clock_has_dropped(void);
void cpu_clock_delete_dropped(void);

/// Ends the handler's use of the clock. Drop the kernel's clocks as well.
void cpu_clock_close(cpu_clock *clock);

/// How many threads have the perf clock.
unsigned cpu_clock_perf_count(void);

// The rest is for the thread itself, and safe in a signal handler.

/// If true, the clock stays as it is until cpu_clock_leave.
bool cpu_clock_enter(cpu_clock *clock);
void cpu_clock_leave(cpu_clock *clock);

/// Stops both clocks, unless a seccomp filter may forbid that. They must then be dropped.
void cpu_clock_pause(cpu_clock *clock);

/// Whether `clock` sent the signal being handled, and if so of which kind it is. The last two
/// arguments are the handler's.
bool cpu_clock_identify_signal(cpu_clock *clock, cpu_signal *kind, const void *siginfo,
                               const void *ucontext);

#endif
