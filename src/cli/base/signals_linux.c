// Catches the signals that would end the command with its work half done. Each gets a handler, not
// SIG_IGN, since exec resets a handler and a program must start with the default.
#include "cli/base/signals.h"

#include "cli/base/command.h"
#include "report/output/output.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static void do_nothing(int signal)
{
    (void)signal;
}

_Noreturn void cli_signals_exit(int signal)
{
    report_output_discard();
    _exit(CLI_EXIT_SIGNAL_BASE + signal);
}

// A shell stops a script only if its command died of the signal. Process 1 cannot, so it exits.
static void die(int signal)
{
    report_output_discard();
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    (void)raise(signal);
    cli_signals_exit(signal);
}

static void catch_unless_ignored(int signal, void (*handler)(int))
{
    struct sigaction action;
    if (sigaction(signal, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
        sigaction(signal,
                  &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART | SA_NODEFER},
                  NULL);
}

// Otherwise a recording could get descriptor 2, and our messages would be written into it.
static void reserve_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", O_RDONLY | O_CLOEXEC);
}

void cli_signals_prepare(bool outlives_pipes)
{
    reserve_closed_streams();
    catch_unless_ignored(SIGXFSZ, do_nothing);
    catch_unless_ignored(SIGPIPE, outlives_pipes ? do_nothing : die);
    catch_unless_ignored(SIGINT, die);
    catch_unless_ignored(SIGTERM, die);
    catch_unless_ignored(SIGHUP, die);
    (void)atexit(report_output_discard); // as when memory runs out
}
