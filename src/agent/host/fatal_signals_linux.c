// Stands in front of the runtime's own handlers of the three signals, which only end the process.
// What a program registers later, such as Console.CancelKeyPress, comes first, and reaches these
// only once it has decided to die.
#include "agent/host/fatal_signals.h"

#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

static const int numbers[] = {SIGINT, SIGQUIT, SIGTERM};
static struct sigaction runtimes[SIGTERM + 1]; // by number
static void (*notify)(void);
static pid_t owner;

static void on_fatal_signal(int number, siginfo_t *info, void *ucontext)
{
    int saved_errno = errno;
    if (getpid() == owner) // and not the child of a fork
        notify();
    errno = saved_errno;
    runtimes[number].sa_sigaction(number, info, ucontext);
}

void fatal_signals_start(void (*before_death)(void), bool with_sigterm)
{
    notify = before_death;
    owner = getpid();
    if (owner == 1)
        return; // a default action never kills it
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if ((numbers[i] == SIGTERM && !with_sigterm) || sigaction(numbers[i], NULL, &action) != 0 ||
            action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
            !(action.sa_flags & SA_SIGINFO))
            continue;
        runtimes[numbers[i]] = action;
        action.sa_sigaction = on_fatal_signal;
        sigaction(numbers[i], &action, NULL);
    }
}

void fatal_signals_stop(void)
{
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0 || action.sa_sigaction != on_fatal_signal)
            continue;
        action.sa_sigaction = runtimes[numbers[i]].sa_sigaction;
        sigaction(numbers[i], &action, NULL);
    }
}
