// Opens the kernel's perf clock for a thread. The agent does this for itself; the command does it
// for an agent whose process has a seccomp filter. Calls libc only.
#ifndef CAMEO_IPC_PERF_CLOCK_H
#define CAMEO_IPC_PERF_CLOCK_H

#include <stdint.h>

/// A descriptor, or -1 with errno. Once enabled, the clock sends `signal` to the thread at the end
/// of each `period` nanoseconds of its CPU time, if it is then in user code.
int perf_clock_open(uint32_t tid, int signal, int64_t period);

void perf_clock_enable(int fd);

#endif
