// Installs the sampling signals' actions, and chooses among the signals. It changes no other action
// but a default SIGIO.
//
// Signals 32 and 33 are the two that glibc and musl keep for themselves. A program cannot block
// them, wait for them or install a handler for them through libc, so it never sees one of ours.
// libc sends its own with tgkill, and the handler's entry passes those on.
//
// The kernel writes a signal's frame on the current stack, or at the top of the alternate one.
// Neither is safe for every thread:
//
// - A goroutine, a fiber or a thread near its limit may have no room for the frame.
// - The runtime takes SIGSEGV on the alternate stack, returns to the thread's own, and only then
//   reads the frame that it left there. A second frame written meanwhile replaces that one, and a
//   NullReferenceException becomes a crash.
//
// So a managed thread takes its signal on the current stack, as it takes the runtime's own, unless
// it has been seen short of stack; and none if it has also faulted. Go needs the alternate stack on
// every thread, and its SIGSEGV action blocks all ordinary signals, so there an ordinary one is
// safe.
#include "agent/sampling/signals.h"

#include "agent/base/seccomp.h"
#include "agent/base/signal_numbers.h"
#include "agent/sampling/alternate_stack.h"

#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define BIT(number) (UINT64_C(1) << ((number)-1))
#define HAS_RESTORER 0x04000000

// The kernel's struct sigaction. libc's call refuses the two signals.
typedef struct {
    signal_handler *handler;
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
} kernel_action;

static atomic_bool is_started, is_attached;
static atomic_bool all_need_alternate, has_masked_signal, has_used_masked_signal;

static bool swap_action(int number, const kernel_action *action, kernel_action *old)
{
    return syscall(SYS_rt_sigaction, number, action, old, sizeof action->mask) == 0;
}

static kernel_action action_of(int number)
{
    kernel_action action = {0};
    swap_action(number, NULL, &action);
    return action;
}

static void pass_on_to(int number, signal_handler *handler)
{
    if (handler != signal_entry && (uintptr_t)handler > (uintptr_t)SIG_IGN)
        signal_entry_next[number] = handler;
}

// libc installs its handler on first use, which may be at any time.
static bool take_from_libc(int number, unsigned long flags)
{
    kernel_action old = action_of(number);
    if (old.handler == signal_entry)
        return true;
    pass_on_to(number, old.handler);

    // Other signals wait for the handler, so that the runtime never finds a thread inside it. A
    // fault cannot wait.
    kernel_action ours = {signal_entry, SA_SIGINFO | SA_RESTART | HAS_RESTORER | flags,
                          signal_entry_return, ~(BIT(SIGSEGV) | BIT(SIGBUS))};
    if (!swap_action(number, &ours, &old))
        return false;
    pass_on_to(number, old.handler);
    return true;
}

// An action can only be swapped whole. If the program set its own meanwhile, that one is put back.
static bool replace_action(int number, signal_handler *expected, const kernel_action *action)
{
    kernel_action displaced;
    if (action_of(number).handler != expected || !swap_action(number, action, &displaced))
        return false;
    if (displaced.handler != expected)
        swap_action(number, &displaced, NULL);
    return displaced.handler == expected;
}

static bool take_masked_signal(void)
{
    if (!(action_of(SIGSEGV).mask & BIT(SIGNAL_MASKED_IN_FAULTS)))
        return false;
    has_used_masked_signal = true;
    kernel_action ours = action_of(SIGNAL_ON_ALTERNATE_STACK);
    return action_of(SIGNAL_MASKED_IN_FAULTS).handler == signal_entry ||
           replace_action(SIGNAL_MASKED_IN_FAULTS, NULL, &ours);
}

// When the user's queue of signals is full, the kernel sends SIGIO in place of the perf clock's
// signal, and by default that kills. One that a process sent still does.
static void on_queue_overflow(int number, siginfo_t *info, void *ucontext)
{
    (void)ucontext;
    if (info->si_code == SI_KERNEL)
        return;
    swap_action(number, &(kernel_action){0}, NULL);
    (void)raise(number);
}

static bool install(void)
{
    // As it loads, Go adds this flag to every handler, the runtime's and ours too. If it came
    // before the runtime, its own handler of SIGURG shows it.
    unsigned long flags = action_of(SIGRTMIN).flags | action_of(SIGNAL_ON_CURRENT_STACK).flags |
                          action_of(SIGURG).flags;
    all_need_alternate = flags & SA_ONSTACK;
    unsigned long usual_flags = all_need_alternate ? SA_ONSTACK : 0;
    if (!take_from_libc(SIGNAL_ON_CURRENT_STACK, usual_flags) ||
        !take_from_libc(SIGNAL_ON_ALTERNATE_STACK, SA_ONSTACK))
        return false;
    has_masked_signal = all_need_alternate && take_masked_signal();

    kernel_action overflow = {on_queue_overflow,
                              SA_SIGINFO | SA_RESTART | HAS_RESTORER | usual_flags,
                              signal_entry_return, 0};
    replace_action(SIGIO, NULL, &overflow);
    return true;
}

#ifndef __GLIBC__
static void do_nothing(union sigval unused)
{
    (void)unused;
}

// musl gives signal 32 its default action, which kills, at the first timer that calls a function.
static void initialize_libc_timers(void)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = do_nothing};
    timer_t timer;
    if (seccomp_allows_clocks() && timer_create(CLOCK_MONOTONIC, &event, &timer) == 0)
        timer_delete(timer);
}
#endif

bool signals_start(signal_handler *handler, bool attached)
{
    signal_entry_handler = handler;
#ifndef __GLIBC__
    if (action_of(SIGNAL_ON_CURRENT_STACK).handler != signal_entry)
        initialize_libc_timers();
#endif
    is_attached = attached;
    is_started = true;
    return install();
}

bool signals_recheck(void)
{
    bool needed = all_need_alternate, had = has_masked_signal;
    install();
    return needed != all_need_alternate || had != has_masked_signal;
}

void signals_stop(void)
{
    is_started = false;
    replace_action(SIGIO, on_queue_overflow, &(kernel_action){0});
}

int signals_choose(const agent_thread *thread)
{
    if (!is_attached && !thread->is_managed)
        return SIGNAL_ON_ALTERNATE_STACK;
    if (has_masked_signal)
        return SIGNAL_MASKED_IN_FAULTS;
    if (!all_need_alternate && !thread->is_short_of_stack)
        return SIGNAL_ON_CURRENT_STACK;
    return thread->has_faulted ? 0 : SIGNAL_ON_ALTERNATE_STACK;
}

// Native code that blocks SIGPROF may count on no handler running there: it may have little stack,
// or be switching its thread pointer. A managed thread only inherits its mask.
bool signals_are_refused(const agent_thread *thread, uint64_t blocked)
{
    int number = signals_choose(thread);
    return !number || (blocked & BIT(number)) || (!thread->is_managed && (blocked & BIT(SIGPROF)));
}

void signals_prepare_thread(void)
{
    if (is_started)
        alternate_stack_enlarge();
    // The runtime's fault handler never returns, so what its action blocked would stay blocked.
    if (!has_used_masked_signal)
        return;
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGNAL_MASKED_IN_FAULTS);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}
