// What `trace` and `record` share: getting the agent into a program by `-p PID` or by `-- CMD...`,
// and waiting on that program. One session at a time.
//
//     cli_session *session = cli_session_open(args, &status);
//     if (cli_session_start(session, &request))
//         while (cli_session_wait(session, channels, count, 500) == CLI_WAKE_POLL)
//             read_what_came();
//     status = cli_session_close(session);
#ifndef CAMEO_CLI_SESSION_SESSION_H
#define CAMEO_CLI_SESSION_SESSION_H

#include "cli/base/options.h"
#include "cli/process/process.h"

#include <poll.h>

typedef struct cli_session cli_session;

typedef struct cli_session_request {
    const char *guid;             ///< Which of the agent's profilers.
    const char *const *variables; ///< By launch: "NAME=value", NULL-terminated.
    const void *client_data;      ///< By attach.
    size_t client_data_size;
} cli_session_request;

typedef enum {
    CLI_WAKE_POLL,  ///< A channel is ready, or the time-out passed.
    CLI_WAKE_STOP,  ///< Told once: an attached session was interrupted.
    CLI_WAKE_ENDED, ///< The program has ended.
} cli_wake;

/// Takes the option "pid" or the program from `args`, exactly one of them, and checks the process
/// and the agent. On failure: explains, sets `*exit_status` and returns NULL.
cli_session *cli_session_open(const cli_args *args, int *exit_status);

/// The process given by `-p`; NULL for a launch.
const cli_process *cli_session_process(const cli_session *session);

/// Launches or attaches, as a notification-only profiler if need be. Explains a failure.
bool cli_session_start(cli_session *session, const cli_session_request *request);

/// As poll, with -1 for no time-out. Meanwhile passes signals on to a launched program.
cli_wake cli_session_wait(cli_session *session, struct pollfd *channels, size_t count,
                          int timeout_ms);

/// Waits for a launched program, frees `session`, and returns the status to exit with.
int cli_session_close(cli_session *session);

#endif
