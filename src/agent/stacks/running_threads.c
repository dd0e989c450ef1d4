// Borrows the signal by which the runtime interrupts threads for a collection, and so leaves those
// of a recording alone. Every managed thread must be able to take it, and the runtime blocks it
// while it handles a fault on the alternate stack. The action keeps the runtime's flags and mask,
// and signal_entry.h passes the runtime's own signals on.
#include "agent/stacks/running_threads.h"

#include "agent/base/os.h"
#include "agent/base/seccomp.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/cpu_clock.h"
#include "agent/sampling/signal_entry.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#define BIT(number) (UINT64_C(1) << ((number)-1))
#define NO_STACKS "running threads have no stacks: "

enum {
    MAX_REQUESTS = 256
};

struct stack_request {
    cpu_clock clock;
    _Atomic uint32_t tid; // 0 if it is free
    atomic_bool is_answered;
    thread_stack *stack;
};

// Static, since a signal may come at any time.
static stack_request requests[MAX_REQUESTS];
static atomic_bool uses_perf;

static bool has_started, is_installed;
static const char *start_refusal;

static void answer(uint32_t tid, const void *ucontext)
{
    stack_request *r = requests;
    while (r < requests + MAX_REQUESTS && r->tid != tid)
        r++;
    if (r == requests + MAX_REQUESTS || !cpu_clock_enter(&r->clock))
        return;
    if (r->tid == tid && !r->is_answered) {
        thread_stack_walk_own(r->stack, ucontext);
        r->is_answered = true;
    }
    cpu_clock_leave(&r->clock);
}

static void on_signal(int number, siginfo_t *info, void *ucontext)
{
    bool is_ours = info->si_code == SI_TIMER
                       ? (uintptr_t)info->si_value.sival_ptr - (uintptr_t)requests < sizeof requests
                       : info->si_code == POLL_IN && uses_perf;
    if (!is_ours) {
        signal_entry_next[number](number, info, ucontext);
        return;
    }
    // No other handler may find the thread on the agent's stack. The return restores the mask.
    int saved_errno = errno;
    uint64_t others = ~(BIT(SIGSEGV) | BIT(SIGBUS));
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &others, NULL, sizeof others);
    answer(os_thread_id(), ucontext);
    errno = saved_errno;
}

// Go makes every handler that it finds use the alternate stack, or else its own of SIGURG shows it.
// A goroutine's stack has no room for a signal. And the runtime unblocks this one while it still
// needs a fault's frame on the alternate stack, which a signal there would replace.
static bool has_go(void)
{
    struct sigaction runtimes = {0}, urgent = {0};
    sigaction(SIGRTMIN, NULL, &runtimes);
    sigaction(SIGURG, NULL, &urgent);
    return (runtimes.sa_flags | urgent.sa_flags) & SA_ONSTACK;
}

static const char *start(void)
{
    seccomp_state filter = seccomp_check(&(thread_status){0});
    uses_perf = cpu_clock_timer_interrupts_calls();
    if (!seccomp_allows_clocks())
        return NO_STACKS "the program's seccomp filter may forbid a timer";
    if (uses_perf && (filter != SECCOMP_FILTER_NONE || cpu_clock_try_perf() != 0))
        return NO_STACKS "this kernel's timers can interrupt a system call, and perf is refused";
    if (has_go())
        return NO_STACKS "a signal is not safe beside a Go library; use `cameo record`";
    if (is_installed)
        return NULL;
    struct sigaction action;
    if (sigaction(SIGRTMIN, NULL, &action) != 0 || !(action.sa_flags & SA_SIGINFO))
        return NO_STACKS "the program has replaced the runtime's handler of SIGRTMIN";
    signal_entry_handler = on_signal;
    signal_entry_next[SIGRTMIN] = action.sa_sigaction;
    action.sa_sigaction = signal_entry;
    is_installed = sigaction(SIGRTMIN, &action, NULL) == 0;
    return is_installed ? NULL : NO_STACKS "the kernel refused a signal handler";
}

// Native code that blocks SIGPROF may count on no handler running, as signals_linux.c says. A
// managed thread only inherits its mask.
static const char *check_mask(uint32_t tid, bool is_managed)
{
    thread_status status = {0};
    thread_status_read(tid, &status);
    return status.blocked & (BIT(SIGRTMIN) | (is_managed ? 0 : BIT(SIGPROF)))
               ? "a running thread that blocks signals has no stack"
               : NULL;
}

stack_request *running_threads_ask(uint32_t tid, bool is_managed, const char **refusal)
{
    start_refusal = has_started ? start_refusal : start();
    has_started = true;
    stack_request *r = requests;
    while (r < requests + MAX_REQUESTS && r->tid)
        r++;
    *refusal = start_refusal;
    if (*refusal || r == requests + MAX_REQUESTS || (*refusal = check_mask(tid, is_managed)))
        return NULL;
    if (!r->stack && !(r->stack = arena_alloc(sizeof *r->stack))) {
        *refusal = NO_STACKS "the program has no memory left";
        return NULL;
    }
    r->tid = r->stack->tid = tid;
    r->is_answered = false;
    r->clock.signal = SIGRTMIN;
    cpu_clock_open(&r->clock, OS_MILLISECOND, (int64_t)os_thread_cpu_time(tid));
    if (uses_perf ? cpu_clock_add_perf(&r->clock, tid) : cpu_clock_add_timer(&r->clock, tid))
        return r;
    running_threads_release(r);
    *refusal = "a running thread has no stack: the kernel refused a timer; see `ulimit -i`";
    return NULL;
}

thread_stack *running_threads_answer(stack_request *request)
{
    return request->is_answered ? request->stack : NULL;
}

void running_threads_release(stack_request *request)
{
    cpu_clock_close(&request->clock);
    cpu_clock_drop_perf(&request->clock, 0);
    cpu_clock_drop_timer(&request->clock, true);
    request->tid = 0;
}

// The runtime's handler ignores a late signal of ours. If another handler has since been put in
// front, ours stays behind it.
void running_threads_stop(void)
{
    for (stack_request *r = requests; r < requests + MAX_REQUESTS; r++) {
        if (r->tid)
            running_threads_release(r);
        r->stack = NULL;
    }
    has_started = false;
    struct sigaction action;
    if (!is_installed || sigaction(SIGRTMIN, NULL, &action) != 0 ||
        action.sa_sigaction != signal_entry)
        return;
    action.sa_sigaction = signal_entry_next[SIGRTMIN];
    is_installed = sigaction(SIGRTMIN, &action, NULL) != 0;
}
