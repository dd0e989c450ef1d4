// Reads clocks and thread ids on Linux. Runs in signal handlers: raw system calls and clock_gettime
// only.
#include "agent/base/os.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static uint64_t read_clock(clockid_t clock)
{
    struct timespec now;
    if (clock_gettime(clock, &now) != 0)
        return 0;
    return (uint64_t)now.tv_sec * OS_SECOND + (uint64_t)now.tv_nsec;
}

uint64_t os_monotonic_time(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

uint64_t os_calendar_time(void)
{
    return read_clock(CLOCK_REALTIME);
}

uint64_t os_process_cpu_time(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

uint64_t os_own_cpu_time(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

// pthread_getcpuclockid needs a pthread_t, which a thread found in /proc does not give. This is the
// kernel's encoding: the id inverted, then "one thread" and "the scheduler's clock".
int os_thread_cpu_clock(uint32_t tid)
{
    enum {
        PER_THREAD = 4,
        SCHEDULER = 2
    };
    return (int)(~tid << 3 | PER_THREAD | SCHEDULER);
}

uint64_t os_thread_cpu_time(uint32_t tid)
{
    return read_clock(os_thread_cpu_clock(tid));
}

uint32_t os_thread_id(void)
{
    return (uint32_t)syscall(SYS_gettid);
}

bool os_thread_exists(uint32_t tid)
{
    struct timespec unused;
    return clock_gettime(os_thread_cpu_clock(tid), &unused) == 0;
}

void os_sleep(uint64_t ns)
{
    struct timespec length = {(time_t)(ns / OS_SECOND), (long)(ns % OS_SECOND)};
    nanosleep(&length, NULL);
}

const char *os_variable(const char *name)
{
    return getenv(name);
}
