// The runtime's diagnostics channel: a Unix socket, or a named pipe on Windows.
#ifndef CAMEO_CLI_PROCESS_DIAGNOSTICS_H
#define CAMEO_CLI_PROCESS_DIAGNOSTICS_H

#include "cli/process/process.h"

typedef enum {
    CLI_DIAGNOSTICS_OPEN,
    CLI_DIAGNOSTICS_ABSENT,        ///< The process is not listening.
    CLI_DIAGNOSTICS_DELETED,       ///< It is, but the socket's file is gone.
    CLI_DIAGNOSTICS_PATH_TOO_LONG, ///< It is not, and the socket's path would not fit an address.
} cli_diagnostics_state;

/// Checks without connecting, so it neither disturbs the process nor waits for it.
cli_diagnostics_state cli_diagnostics_check(const cli_process *process);

/// Sends a request and reads the first `reply_size` bytes of the reply, all within the time-out.
/// Returns 0 or an errno value: EPERM if another process holds the channel, ETIMEDOUT, EINTR after
/// a signal, EPIPE if it closed without a reply.
int cli_diagnostics_exchange(const cli_process *process, const uint8_t *request, size_t size,
                             uint8_t *reply, size_t reply_size, uint32_t timeout_ms);

#endif
