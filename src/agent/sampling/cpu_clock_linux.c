// Creates, pauses and deletes a thread's POSIX timer and perf clock, and keeps its accounting in
// step.
#include "agent/sampling/cpu_clock.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"
#include "agent/base/seccomp.h"
#include "agent/base/signal_numbers.h"
#include "agent/base/thread_list.h"
#include "agent/unwind/cpu.h"
#include "ipc/perf_clock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

// The perf clock repeats its first period until the handler sets the real one.
#define MIN_FIRST_PERIOD ((int64_t)(100 * OS_MICROSECOND))

// The kernel's struct sigevent, whose thread id has no name that C libraries agree on.
typedef struct {
    void *value;
    int signal, how, tid;
    char padding[44];
} timer_request;

static atomic_uint perf_count;
static pthread_mutex_t dropped_lock = PTHREAD_MUTEX_INITIALIZER;
static int dropped[THREADS_MAX];
static atomic_size_t dropped_count;

int cpu_clock_try_perf(void)
{
    int fd = perf_clock_open(os_thread_id(), SIGNAL_ON_ALTERNATE_STACK, (int64_t)OS_SECOND);
    if (fd < 0)
        return errno;
    close(fd);
    return 0;
}

// By system call, because older C libraries keep timers in a library of their own.
static bool create_timer(uint32_t tid, timer_request request, int *timer)
{
    return syscall(SYS_timer_create, os_thread_cpu_clock(tid), &request, timer) == 0;
}

int cpu_clock_try_timer(void)
{
    int timer;
    if (!create_timer(os_thread_id(), (timer_request){.how = SIGEV_NONE}, &timer))
        return errno;
    syscall(SYS_timer_delete, timer);
    return 0;
}

// Later kernels send it as the thread returns to user code: CONFIG_POSIX_CPU_TIMERS_TASK_WORK.
bool cpu_clock_timer_interrupts_calls(void)
{
    struct utsname system;
    if (uname(&system) != 0)
        return false;
    char *rest;
    long major = strtol(system.release, &rest, 10);
    long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    return major < 5 || (major == 5 && minor < (strcmp(system.machine, "x86_64") == 0 ? 10 : 16));
}

static int64_t clamp_first_period(int64_t first)
{
    return first > MIN_FIRST_PERIOD ? first : MIN_FIRST_PERIOD;
}

// Steps of the golden ratio spread the threads' first ticks more evenly than random numbers would.
void cpu_clock_open(cpu_clock *clock, int64_t period, int64_t now)
{
    static uint32_t phase;
    phase += 0x9E3779B9u;
    cpu_accounting_open(&clock->accounting, period,
                        now + clamp_first_period((int64_t)((uint64_t)period * phase >> 32)));
    clock->accounting.has_perf = clock->has_timer = false;
    clock->is_paused = false;
    clock->accounting.lacks_timer = clock->is_open = true;
}

// The handler leaves the clock alone from here until `running` is set again.
static void exclude_handler(cpu_clock *clock)
{
    atomic_store(&clock->running, false);
    while (atomic_load(&clock->is_in_use))
        os_sleep(20 * OS_MICROSECOND);
}

void cpu_clock_close(cpu_clock *clock)
{
    clock->is_open = false;
    exclude_handler(clock);
}

static void admit_handler(cpu_clock *clock)
{
    atomic_store(&clock->running, clock->is_open);
}

// A new clock keeps the phase of the samples so far.
static int64_t first_period(const cpu_clock *clock, int64_t now)
{
    int64_t passed = cpu_accounting_unattributed(&clock->accounting, now);
    return clamp_first_period(clock->accounting.period - (passed > 0 ? passed : 0));
}

static void set_perf(cpu_clock *clock, int fd, int64_t now, int64_t first)
{
    exclude_handler(clock);
    clock->perf = fd;
    clock->has_wrong_period = false;
    clock->in_first_period = first != clock->accounting.period;
    cpu_accounting_add_perf(&clock->accounting, now + first);
    perf_count++;
    admit_handler(clock);
}

// Native code that calls select() overruns its fd_set with a descriptor past FD_SETSIZE, so the
// program is left half of the numbers below that too. Takes `fd`.
static int keep_clear_of_select(int fd)
{
    if (fd < FD_SETSIZE / 2 || fd >= FD_SETSIZE)
        return fd;
    int moved = fcntl(fd, F_DUPFD_CLOEXEC, FD_SETSIZE);
    close(fd);
    return moved;
}

bool cpu_clock_add_perf(cpu_clock *clock, uint32_t tid)
{
    int64_t first = seccomp_was_added() ? clock->accounting.period
                                        : first_period(clock, (int64_t)os_thread_cpu_time(tid));
    int fd = keep_clear_of_select(perf_clock_open(tid, clock->signal, first));
    if (fd < 0)
        return false;
    // Descriptors are handed out lowest first, so the number tells how many are in use.
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && (rlim_t)fd >= limit.rlim_cur / 2) {
        close(fd);
        return false;
    }
    set_perf(clock, fd, (int64_t)os_thread_cpu_time(tid), first);
    perf_clock_enable(fd);
    return true;
}

void cpu_clock_adopt_perf(cpu_clock *clock, uint32_t tid, int fd)
{
    set_perf(clock, fd, (int64_t)os_thread_cpu_time(tid), clock->accounting.period);
}

int64_t cpu_clock_drop_perf(cpu_clock *clock, int64_t now)
{
    if (!clock->accounting.has_perf)
        return 0;
    exclude_handler(clock);
    int64_t value = cpu_accounting_drop_perf(&clock->accounting, now);
    admit_handler(clock);
    perf_count--;
    if (descriptor_is_ours(clock->perf)) {
        // A child between fork and exec holds the descriptor too, and would keep the signals
        // coming.
        fcntl(clock->perf, F_SETFL, 0);
        close(clock->perf);
    }
    return value;
}

int64_t cpu_clock_charge_skipped(cpu_clock *clock, int64_t now)
{
    exclude_handler(clock);
    int64_t value = cpu_accounting_charge_skipped(&clock->accounting, now);
    admit_handler(clock);
    return value;
}

unsigned cpu_clock_perf_count(void)
{
    return perf_count;
}

static int64_t kernel_tick(void)
{
    struct timespec step = {0};
    clock_getres(CLOCK_MONOTONIC_COARSE, &step);
    return clamp_first_period(step.tv_nsec);
}

static struct timespec to_timespec(int64_t ns)
{
    return (struct timespec){(time_t)(ns / (int64_t)OS_SECOND), (long)(ns % (int64_t)OS_SECOND)};
}

bool cpu_clock_add_timer(cpu_clock *clock, uint32_t tid)
{
    timer_request request = {
        .value = clock, .signal = clock->signal, .how = SIGEV_THREAD_ID, .tid = (int)tid};
    int timer;
    if (!create_timer(tid, request, &timer))
        return false;

    int64_t now = (int64_t)os_thread_cpu_time(tid), period = clock->accounting.period;
    int64_t first = first_period(clock, now);
    bool is_new = !clock->running && cpu_accounting_unattributed(&clock->accounting, now) <= period;
    exclude_handler(clock);
    if (is_new) {
        int64_t tick = kernel_tick();
        first = clamp_first_period(first - first % tick);
        cpu_accounting_open_timer(&clock->accounting, period, tick, now + first);
    }
    clock->timer = timer;
    clock->has_timer = true;
    clock->accounting.lacks_timer = false;
    admit_handler(clock);

    struct itimerspec times = {.it_interval = to_timespec(period), .it_value = to_timespec(first)};
    syscall(SYS_timer_settime, timer, 0, &times, NULL);
    return true;
}

void cpu_clock_drop_timer(cpu_clock *clock, bool may_call)
{
    if (!clock->has_timer)
        return;
    exclude_handler(clock);
    clock->has_timer = false;
    clock->accounting.lacks_timer = true;
    admit_handler(clock);
    if (may_call) {
        syscall(SYS_timer_delete, clock->timer);
        return;
    }
    pthread_mutex_lock(&dropped_lock);
    if (dropped_count < THREADS_MAX)
        dropped[dropped_count++] = clock->timer;
    pthread_mutex_unlock(&dropped_lock);
}

bool cpu_clock_has_dropped(void)
{
    return dropped_count > 0;
}

void cpu_clock_delete_dropped(void)
{
    pthread_mutex_lock(&dropped_lock);
    while (dropped_count > 0)
        syscall(SYS_timer_delete, dropped[--dropped_count]);
    pthread_mutex_unlock(&dropped_lock);
}

bool cpu_clock_enter(cpu_clock *clock)
{
    // A handler may have interrupted the thread's own use.
    if (atomic_exchange(&clock->is_in_use, true))
        return false;
    if (atomic_load(&clock->running))
        return true;
    cpu_clock_leave(clock);
    return false;
}

void cpu_clock_leave(cpu_clock *clock)
{
    atomic_store_explicit(&clock->is_in_use, false, memory_order_release);
}

void cpu_clock_pause(cpu_clock *clock)
{
    if (atomic_exchange(&clock->is_paused, true) || !seccomp_allows_clocks())
        return;
    if (clock->has_timer)
        syscall(SYS_timer_settime, clock->timer, 0, &(struct itimerspec){0}, NULL);
    if (clock->accounting.has_perf)
        syscall(SYS_ioctl, clock->perf, PERF_EVENT_IOC_DISABLE, 0);
}

bool cpu_clock_identify_signal(cpu_clock *clock, cpu_signal *kind, const void *siginfo,
                               const void *ucontext)
{
    const siginfo_t *info = siginfo;
    if (info->si_code == SI_TIMER && info->si_value.sival_ptr == clock) {
        *kind = cpu_context_left_kernel(ucontext) ? CPU_TIMER_AFTER_KERNEL : CPU_TIMER_IN_USER;
        return true;
    }
    if (info->si_code != POLL_IN || !clock->accounting.has_perf)
        return false;
    if (clock->in_first_period && seccomp_allows_clocks())
        syscall(SYS_ioctl, clock->perf, PERF_EVENT_IOC_PERIOD, &clock->accounting.period);
    else if (clock->in_first_period)
        clock->has_wrong_period = true;
    clock->in_first_period = false;
    *kind = CPU_PERF_TICK;
    return true;
}
