// signals.h on Linux. A test proves that agent_on_signal can reach nothing that locks or
// allocates, so it and all below it must make direct calls only.
//
// The runtime handles SIGSEGV on a small alternate stack, where a second signal frame does not fit:
// a sample taken there kills any program that catches NullReferenceException. So our signal is
// added to the mask of that handler. But the handler never returns, which would leave the thread
// blocked for good, so the signal is unblocked again when the runtime announces the exception.
#include "agent/signals.h"

#include "agent/gate.h"
#include "agent/os.h"
#include "agent/sources/cpu.h"
#include "agent/threads.h"

#include <errno.h>
#include <signal.h>

// SIGURG is first because it is ignored by default: one left pending over an exec is harmless.
// Real-time signals will not do. They queue while blocked, and when the queue is full the kernel
// sends SIGIO instead, which kills.
static const int candidates[] = {SIGURG, SIGPROF, SIGVTALRM, SIGSTKFLT};

static atomic_int current;
static atomic_int last_used; // outlasts `current`, for a thread that is in the fault handler now

static void agent_on_signal(int number, siginfo_t *info, void *ucontext)
{
    (void)number;
    if (!gate_enter())
        return;
    int saved_errno = errno;
    agent_thread *thread = threads_find(os_thread_id());
    if (thread)
        cpu_on_signal(thread, info, ucontext);
    errno = saved_errno;
    gate_leave();
}

static bool is_ours(const struct sigaction *action)
{
    return action->sa_sigaction == agent_on_signal;
}

// An action can only be swapped whole. If the program set its own since `old` was read, that one
// is put back, and this returns false.
static bool replace_action(int number, const struct sigaction *old, const struct sigaction *new)
{
    struct sigaction displaced;
    if (sigaction(number, new, &displaced) != 0)
        return false;
    if (displaced.sa_sigaction == old->sa_sigaction)
        return true;
    sigaction(number, &displaced, NULL);
    return false;
}

static void set_blocked_in_fault_handler(int number, bool blocked)
{
    struct sigaction old;
    if (!number || sigaction(SIGSEGV, NULL, &old) != 0 ||
        sigismember(&old.sa_mask, number) == blocked)
        return;
    struct sigaction changed = old;
    if (blocked)
        sigaddset(&changed.sa_mask, number);
    else
        sigdelset(&changed.sa_mask, number);
    replace_action(SIGSEGV, &old, &changed);
}

static bool take(int number)
{
    struct sigaction old;
    if (sigaction(number, NULL, &old) != 0 || (old.sa_handler != SIG_DFL && !is_ours(&old)))
        return false;

    // Other signals wait for the handler, so that the runtime never finds a thread inside it. A
    // fault cannot wait.
    struct sigaction ours = {.sa_sigaction = agent_on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigfillset(&ours.sa_mask);
    sigdelset(&ours.sa_mask, SIGSEGV);
    sigdelset(&ours.sa_mask, SIGBUS);
    return replace_action(number, &old, &ours);
}

bool signals_start(void)
{
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        if (take(candidates[i])) {
            atomic_store(&last_used, candidates[i]);
            atomic_store(&current, candidates[i]);
            set_blocked_in_fault_handler(candidates[i], true);
            return true;
        }
    }
    return false;
}

int signals_number(void)
{
    return atomic_load(&current);
}

bool signals_review(void)
{
    int number = signals_number();
    struct sigaction action;
    if (!number || sigaction(number, NULL, &action) != 0)
        return false;
    if (is_ours(&action)) {
        set_blocked_in_fault_handler(number, true); // a crash reporter may have replaced it
        return false;
    }
    signals_stop();
    signals_start();
    return true;
}

void signals_unblock(void)
{
    int number = atomic_load(&last_used);
    if (!number)
        return;
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

void signals_stop(void)
{
    set_blocked_in_fault_handler(atomic_exchange(&current, 0), false);
}
