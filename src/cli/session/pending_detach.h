// Waits for the agent of an earlier command, which the runtime may be slow to detach.
#ifndef CAMEO_CLI_SESSION_PENDING_DETACH_H
#define CAMEO_CLI_SESSION_PENDING_DETACH_H

#include <stdbool.h>

/// Returns at once unless the process holds such an agent. False, after explaining, if it stays.
bool cli_wait_for_pending_detach(int pid);

#endif
