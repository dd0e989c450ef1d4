// The socket that agents connect to, placed where they can reach it. It refuses other processes.
#ifndef CAMEO_CLI_SESSION_LISTENER_H
#define CAMEO_CLI_SESSION_LISTENER_H

#include "cli/process/target_files.h"

typedef struct cli_listener {
    int socket;          ///< -1 once closed.
    const char *setting; ///< "CAMEO_CHANNEL=...", as the agent needs it.
    const cli_process *target;
    cli_target_folder target_folder; // with a target
    const char *own_folder;          // without one
} cli_listener;

/// Listens in the temporary folder of `target`, for that process alone; or, if `target` is NULL, in
/// our own, for whoever inherits the setting. Explains a failure.
bool cli_listener_open(cli_listener *listener, const cli_process *target);

/// The channel of the next agent that is waiting, or -1.
int cli_listener_accept(const cli_listener *listener, int *pid);

/// Removes the socket. May be called again.
void cli_listener_close(cli_listener *listener);

#endif
