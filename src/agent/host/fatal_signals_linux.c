// Runs a handler before the runtime's own handlers of the three signals, which only end the
// process. What a program registers later, such as Console.CancelKeyPress, comes first, and reaches
// these only once it has decided to die.
#include "agent/host/fatal_signals.h"

#include "agent/base/os.h"
#include "agent/host/lifecycle.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <unistd.h>

enum {
    EXIT_TIMEOUT_MS = 1000,
    FIRST_WITHOUT_SIGTERM_SHUTDOWN = 10, // the version of .NET
};

// The disk may be stuck, or the signal's thread may hold a lock that the worker needs.
#define WORKER_TIMEOUT (3 * OS_SECOND)

typedef enum {
    NOT_RECORDING,
    RECORDING,
    SIGNAL_PENDING,
} handshake_state;

static const int numbers[] = {SIGINT, SIGQUIT, SIGTERM};
static struct sigaction runtime_actions[SIGTERM + 1]; // by number
static pid_t owner;
static _Atomic handshake_state handshake;

static void wait_for_worker(void)
{
    if (atomic_compare_exchange_strong(&handshake, &(handshake_state){RECORDING}, SIGNAL_PENDING))
        lifecycle_request_stop();
    uint64_t deadline = os_monotonic_time() + WORKER_TIMEOUT;
    while (fatal_signals_is_pending() && os_monotonic_time() < deadline)
        os_sleep(OS_POLL_PERIOD);
}

static void on_fatal_signal(int number, siginfo_t *info, void *ucontext)
{
    int saved_errno = errno;
    if (getpid() == owner) // and not the child of a fork
        wait_for_worker();
    errno = saved_errno;
    runtime_actions[number].sa_sigaction(number, info, ucontext);
}

void fatal_signals_start(bool attached, unsigned runtime_major)
{
    handshake = RECORDING;
    if (attached)
        return; // but an earlier recording's handler may remain, behind one of the program's
    bool with_sigterm = runtime_major >= FIRST_WITHOUT_SIGTERM_SHUTDOWN;
    owner = getpid();
    if (owner == 1)
        return; // a default action never kills it
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if ((numbers[i] == SIGTERM && !with_sigterm) || sigaction(numbers[i], NULL, &action) != 0 ||
            action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
            !(action.sa_flags & SA_SIGINFO))
            continue;
        runtime_actions[numbers[i]] = action;
        action.sa_sigaction = on_fatal_signal;
        sigaction(numbers[i], &action, NULL);
    }
}

bool fatal_signals_is_pending(void)
{
    return handshake == SIGNAL_PENDING;
}

// The signal kills only if the program did not ignore or handle it before the runtime started.
static void wait_for_exit(void)
{
    for (int ms = 0; ms < EXIT_TIMEOUT_MS && !lifecycle_is_shutting_down(); ms++)
        os_sleep(OS_MILLISECOND);
    if (!lifecycle_is_shutting_down())
        agent_control_send(lifecycle_control(), CHANNEL_WARNING,
                           "a signal ended the recording, but the program runs on\n"
                           "attach with -p to record more");
}

void fatal_signals_stop(void)
{
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_sigaction != on_fatal_signal)
            continue;
        action.sa_sigaction = runtime_actions[numbers[i]].sa_sigaction;
        sigaction(numbers[i], &action, NULL);
    }
    if (atomic_exchange(&handshake, NOT_RECORDING) == SIGNAL_PENDING)
        wait_for_exit();
}
