// Clocks, thread ids and sleep. Safe in a signal handler.
#ifndef CAMEO_AGENT_BASE_OS_H
#define CAMEO_AGENT_BASE_OS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define OS_MICROSECOND UINT64_C(1000)
#define OS_MILLISECOND UINT64_C(1000000)
#define OS_SECOND UINT64_C(1000000000)
#define OS_POLL_PERIOD (200 * OS_MICROSECOND)

// Clocks, in nanoseconds.
uint64_t os_monotonic_time(void);
uint64_t os_calendar_time(void);
uint64_t os_process_cpu_time(void);
uint64_t os_own_cpu_time(void);
/// 0 if the thread is gone.
uint64_t os_thread_cpu_time(uint32_t tid);
/// The id of the clock behind os_thread_cpu_time.
int os_thread_cpu_clock(uint32_t tid);

uint32_t os_thread_id(void);

/// Whether `tid` is a thread of this process.
bool os_thread_exists(uint32_t tid);

void os_sleep(uint64_t ns);

/// Sleeps until `*count` is 0. False after the time-out.
static inline bool os_wait_for_zero(atomic_uint *count, uint64_t timeout_ns)
{
    for (uint64_t start = os_monotonic_time(); *count; os_sleep(OS_POLL_PERIOD))
        if (os_monotonic_time() - start >= timeout_ns)
            return false;
    return true;
}

/// An environment variable in UTF-8, or NULL. This one is not for a signal handler.
const char *os_variable(const char *name);

#endif
