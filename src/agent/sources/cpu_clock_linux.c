// cpu_clock.h, from perf_event_open and timer_create. cpu_clock_claims runs in signal handlers.
#include "agent/sources/cpu_clock.h"

#include "agent/os.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

// A thread that entered the runtime's fault handler before our signal was masked there has left its
// alternate stack long before it has run for this long.
#define SHORTEST_FIRST_PERIOD ((int64_t)(100 * OS_MICROSECOND))

// The kernel's struct sigevent, whose thread id has no name that C libraries agree on.
typedef struct {
    void *value;
    int signal, how, tid;
    char padding[44];
} timer_request;

static uint64_t timer_count;

static bool is_within_half_of(int resource, uint64_t amount)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || amount < limit.rlim_cur / 2;
}

static int open_perf(uint32_t tid, int64_t period)
{
    struct perf_event_attr attributes = {.type = PERF_TYPE_SOFTWARE,
                                         .size = PERF_ATTR_SIZE_VER0,
                                         .config = PERF_COUNT_SW_CPU_CLOCK,
                                         .sample_period = (uint64_t)period,
                                         .disabled = 1,
                                         .exclude_kernel = 1,
                                         .exclude_hv = 1};
    return (int)syscall(SYS_perf_event_open, &attributes, tid, -1, -1, PERF_FLAG_FD_CLOEXEC);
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

static int open_signalling_perf(uint32_t tid, int signal, int64_t period)
{
    int fd = keep_clear_of_select(open_perf(tid, period));
    if (fd < 0)
        return -1;
    // Descriptors are handed out lowest first, so the number tells how many are in use.
    struct f_owner_ex owner = {.type = F_OWNER_TID, .pid = (pid_t)tid};
    if (is_within_half_of(RLIMIT_NOFILE, (uint64_t)fd) && fcntl(fd, F_SETOWN_EX, &owner) == 0 &&
        fcntl(fd, F_SETSIG, signal) == 0 && fcntl(fd, F_SETFL, O_ASYNC) == 0)
        return fd;
    close(fd);
    return -1;
}

// By system call, because older C libraries keep timers in a library of their own.
static bool create_timer(uint32_t tid, timer_request request, int *timer)
{
    if (!is_within_half_of(RLIMIT_SIGPENDING, timer_count)) {
        errno = EAGAIN;
        return false;
    }
    if (syscall(SYS_timer_create, os_thread_cpu_clock(tid), &request, timer) != 0)
        return false;
    timer_count++;
    return true;
}

static void delete_timer(int timer)
{
    syscall(SYS_timer_delete, timer);
    timer_count--;
}

int cpu_clock_try_perf(void)
{
    int fd = open_perf(0, (int64_t)OS_SECOND);
    if (fd < 0)
        return errno;
    close(fd);
    return 0;
}

int cpu_clock_try_timer(void)
{
    int timer;
    if (!create_timer(os_thread_id(), (timer_request){.how = SIGEV_NONE}, &timer))
        return errno;
    delete_timer(timer);
    return 0;
}

bool cpu_clock_is_filtered(void)
{
    return prctl(PR_GET_SECCOMP) > 0;
}

static int64_t not_too_soon(int64_t first)
{
    return first > SHORTEST_FIRST_PERIOD ? first : SHORTEST_FIRST_PERIOD;
}

// Steps of the golden ratio spread the threads' first ticks more evenly than random numbers would.
static int64_t next_first_period(int64_t period)
{
    static uint32_t phase;
    phase += 0x9E3779B9u;
    return not_too_soon((int64_t)((uint64_t)period * phase >> 32));
}

static int64_t kernel_tick(void)
{
    struct timespec step = {0};
    clock_getres(CLOCK_MONOTONIC_COARSE, &step);
    return not_too_soon(step.tv_nsec);
}

static struct timespec to_timespec(int64_t ns)
{
    return (struct timespec){(time_t)(ns / (int64_t)OS_SECOND), (long)(ns % (int64_t)OS_SECOND)};
}

bool cpu_clock_start(cpu_clock *clock, uint32_t tid, int signal, int64_t period, bool with_perf)
{
    int64_t first = next_first_period(period);
    timer_request request = {
        .value = clock, .signal = signal, .how = SIGEV_THREAD_ID, .tid = (int)tid};
    clock->has_timer = create_timer(tid, request, &clock->timer);
    clock->perf = with_perf ? open_signalling_perf(tid, signal, first) : -1;
    if (!clock->has_timer && clock->perf < 0)
        return false;

    clock->in_first_period = true;
    int64_t now = (int64_t)os_thread_cpu_time(tid);
    if (clock->perf >= 0) {
        cpu_ledger_open(&clock->ledger, period, now + first);
    } else {
        int64_t tick = kernel_tick();
        first = not_too_soon(first - first % tick);
        cpu_ledger_open_timer(&clock->ledger, period, tick, now + first);
    }
    atomic_store(&clock->running, true);

    struct itimerspec times = {.it_interval = to_timespec(period), .it_value = to_timespec(first)};
    if (clock->has_timer)
        syscall(SYS_timer_settime, clock->timer, 0, &times, NULL);
    if (clock->perf >= 0)
        ioctl(clock->perf, PERF_EVENT_IOC_ENABLE, 0);
    return true;
}

void cpu_clock_stop(cpu_clock *clock)
{
    if (!atomic_exchange(&clock->running, false))
        return;
    while (atomic_load(&clock->is_in_use))
        os_sleep(20 * OS_MICROSECOND);
    if (clock->has_timer)
        delete_timer(clock->timer);
    if (clock->perf >= 0) {
        // A child between fork and exec holds the descriptor too, and would keep the clock going.
        ioctl(clock->perf, PERF_EVENT_IOC_DISABLE, 0);
        close(clock->perf);
    }
}

bool cpu_clock_enter(cpu_clock *clock)
{
    atomic_store(&clock->is_in_use, true);
    return atomic_load(&clock->running);
}

void cpu_clock_leave(cpu_clock *clock)
{
    atomic_store_explicit(&clock->is_in_use, false, memory_order_release);
}

bool cpu_clock_claims(cpu_clock *clock, cpu_signal *kind, const void *siginfo, const void *ucontext)
{
    const siginfo_t *info = siginfo;
    if (info->si_code == SI_TIMER && info->si_value.sival_ptr == clock) {
        *kind = cpu_context_left_kernel(ucontext) ? CPU_TIMER_AFTER_KERNEL : CPU_TIMER_IN_USER;
        return true;
    }
    if (info->si_code != POLL_IN || info->si_fd != clock->perf)
        return false;
    if (clock->in_first_period)
        syscall(SYS_ioctl, clock->perf, PERF_EVENT_IOC_PERIOD, &clock->ledger.period);
    clock->in_first_period = false;
    *kind = CPU_PERF_TICK;
    return true;
}
