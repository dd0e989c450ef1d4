// Starts or watches one program, and passes signals on to it.
#include "cli/base/command.h"
#include "cli/base/signals.h"
#include "cli/base/system.h"
#include "cli/load/watch.h"
#include "util/command/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ALIVE_CHECK_MS = 200
};

static struct sigaction inherited[NSIG];
static sigset_t inherited_mask;
static int wake_pipe[2] = {-1, -1};
static atomic_int child;
static atomic_bool child_is_gone, was_signalled;
static _Atomic uint64_t first_interruption_ns;
static const cli_process *attached;

/// A container's STOPSIGNAL may be any of these but the last two.
static bool is_handled(int signal)
{
    static const int handled[] = {SIGINT,  SIGTERM, SIGHUP,   SIGQUIT, SIGUSR1, SIGUSR2,
                                  SIGALRM, SIGPWR,  SIGWINCH, SIGCHLD, SIGPIPE};
    for (size_t i = 0; i < sizeof handled / sizeof *handled; i++)
        if (signal == handled[i])
            return true;
    return signal >= SIGRTMIN && signal <= SIGRTMAX;
}

/// The terminal signals its whole foreground group, so the program has its own Ctrl+C already.
/// SIGHUP is the exception: that goes to the session's leader alone.
static bool program_got_it_too(int signal, const siginfo_t *info)
{
    if (info->si_code == SI_KERNEL)
        return signal != SIGALRM && !(signal == SIGHUP && getsid(0) == getpid());
    // A program signals its own group; or process 1, to end the container that it is in.
    return info->si_pid == child && getpid() != 1;
}

/// With no program to pass it to, a signal requests a clean stop, and a later one exits at once.
/// `timeout` sends two at once, which count as one.
static void count_interruption(int signal, const siginfo_t *info)
{
    enum {
        SAME_REQUEST_NS = 1000000000
    };
    uint64_t now = cli_now_ns(), first = 0;
    if (!atomic_compare_exchange_strong(&first_interruption_ns, &first, now) &&
        (now > first + SAME_REQUEST_NS || (signal == SIGINT && info->si_code == SI_KERNEL)))
        cli_signals_exit(signal);
}

static void on_signal(int signal, siginfo_t *info, void *context)
{
    (void)context;
    int error = errno;
    if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP || signal == SIGQUIT)
        was_signalled = true;
    if (signal != SIGCHLD && signal != SIGPIPE) {
        int program = child_is_gone ? 0 : child;
        if (!program && signal != SIGWINCH)
            count_interruption(signal, info);
        else if (program && !program_got_it_too(signal, info))
            kill(program, signal);
    }
    // A full pipe wakes the reader just as well.
    ssize_t ignored = write(wake_pipe[1], "", 1);
    (void)ignored;
    errno = error;
}

/// Installs the handlers, and leaves their signals blocked.
static void install_handlers(void)
{
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigemptyset(&action.sa_mask);
    for (int signal = 1; signal < NSIG; signal++)
        if (is_handled(signal))
            sigaddset(&action.sa_mask, signal);
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, &inherited_mask);
    if (pipe2(wake_pipe, O_CLOEXEC | O_NONBLOCK) != 0)
        wake_pipe[0] = wake_pipe[1] = -1;
    for (int signal = 1; signal < NSIG; signal++) {
        if (!is_handled(signal))
            continue;
        sigaction(signal, NULL, &inherited[signal]);
        // Under nohup, SIGHUP must not end the session either.
        if (signal != SIGHUP || inherited[signal].sa_handler != SIG_IGN)
            sigaction(signal, &action, NULL);
    }
}

static void unblock_signals(void)
{
    sigset_t mask = inherited_mask;
    sigdelset(&mask, SIGCHLD);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

static void restore_signals(void)
{
    for (int signal = 1; signal < NSIG; signal++)
        if (is_handled(signal))
            sigaction(signal, &inherited[signal], NULL);
    pthread_sigmask(SIG_SETMASK, &inherited_mask, NULL);
}

/// Returns the child's id, or -1 with errno set by fork or by exec.
static int spawn(char *const *program, char *const *variables)
{
    int report[2], error = 0;
    if (pipe2(report, O_CLOEXEC) != 0)
        return -1;
    fflush(NULL);
    int pid = fork();
    if (pid == 0) {
        restore_signals();
        execvpe(program[0], program, variables);
        error = errno;
        _exit(write(report[1], &error, sizeof error) > 0 ? CLI_EXIT_NOT_FOUND
                                                         : CLI_EXIT_CANNOT_RUN);
    }
    error = pid < 0 ? errno : 0;
    close(report[1]);
    if (pid > 0 && read(report[0], &error, sizeof error) > 0)
        waitpid(pid, NULL, 0);
    close(report[0]);
    errno = error;
    return error ? -1 : pid;
}

/// Each recorded process takes up to three descriptors. The program keeps the limit that it had.
static void raise_file_limit(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}

int cli_watch_start(char *const *program, const cli_environment *changes)
{
    char **variables = cli_environment_apply(changes, environ);
    install_handlers();
    int pid = spawn(program, variables);
    int error = errno;
    free((void *)variables);
    if (pid < 0) {
        cli_watch_finish();
        errno = error;
        return 0;
    }
    child = pid;
    raise_file_limit();
    unblock_signals();
    return pid;
}

void cli_watch_attach(const cli_process *process)
{
    attached = process;
    install_handlers();
    unblock_signals();
}

void cli_watch_poll(struct pollfd *channels, size_t count, int timeout_ms)
{
    struct pollfd *all = memory_new(count + 1, sizeof *all);
    for (size_t i = 0; i < count; i++)
        all[i] = (struct pollfd){channels[i].fd, channels[i].events, 0};
    all[count] = (struct pollfd){wake_pipe[0], POLLIN, 0};
    if (attached && (timeout_ms < 0 || timeout_ms > ALIVE_CHECK_MS))
        timeout_ms = ALIVE_CHECK_MS;
    poll(all, count + 1, timeout_ms);
    for (size_t i = 0; i < count; i++)
        channels[i].revents = all[i].revents;
    char wakes[64];
    while (all[count].revents && read(wake_pipe[0], wakes, sizeof wakes) > 0)
        continue;
    free(all);
}

bool cli_watch_was_interrupted(void)
{
    return first_interruption_ns != 0;
}

bool cli_watch_was_signalled(void)
{
    return was_signalled;
}

// The child is left a zombie, so that its id cannot pass to another process while the handler may
// still signal it. Every other process is reaped: process 1 is the parent of all orphans.
static bool child_has_ended(int flags, siginfo_t *end)
{
    for (;;) {
        *end = (siginfo_t){0};
        if (waitid(P_ALL, 0, end, WEXITED | WNOWAIT | flags) != 0)
            return true;
        if (end->si_pid == 0 || end->si_pid == child)
            return end->si_pid != 0;
        waitpid(end->si_pid, NULL, 0);
    }
}

bool cli_watch_has_ended(void)
{
    siginfo_t end;
    child_is_gone = child_has_ended(WNOHANG, &end);
    return attached ? !cli_process_is_alive(attached) : child_is_gone;
}

static int status_of(const siginfo_t *end)
{
    return end->si_status + (end->si_code == CLD_EXITED ? 0 : CLI_EXIT_SIGNAL_BASE);
}

bool cli_watch_ended_by_signal(void)
{
    siginfo_t end;
    // A shell, or `dotnet run`, reports the signal that ended its child as an exit status.
    int signal =
        child && child_has_ended(WNOHANG, &end) ? status_of(&end) - CLI_EXIT_SIGNAL_BASE : 0;
    return signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
}

bool cli_watch_ends_as_another_user(void)
{
    siginfo_t end;
    return child_has_ended(0, &end) && end.si_pid != 0 && end.si_uid != getuid();
}

int cli_watch_finish(void)
{
    int pid = child, status = 0;
    if (pid) {
        siginfo_t end;
        child_has_ended(0, &end);
        status = status_of(&end);
        child = 0;
        waitpid(pid, NULL, 0);
    }
    restore_signals();
    close(wake_pipe[0]);
    close(wake_pipe[1]);
    wake_pipe[0] = wake_pipe[1] = -1;
    attached = NULL;
    child_is_gone = was_signalled = false;
    first_interruption_ns = 0;
    return status;
}
