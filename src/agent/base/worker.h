// The agent's own thread, which does all that a signal handler or a callback must not.
#ifndef CAMEO_AGENT_BASE_WORKER_H
#define CAMEO_AGENT_BASE_WORKER_H

#include <stdbool.h>
#include <stdint.h>

/// Runs `job` on a new thread that takes none of the program's signals. Returns 0 or an errno.
int worker_start(void (*job)(void));

/// For the job: gives its thread a name of up to 15 bytes, where the OS has such names.
void worker_rename(const char *name);

/// Runs `task` on a detached thread of its own. False if none can be created.
bool worker_spawn_helper(void *(*task)(void *), void *argument);

/// A descriptor that is readable from worker_wake until worker_clear_wake; -1 if the program has
/// closed it.
int worker_wake_fd(void);
void worker_wake(void);
void worker_clear_wake(void);

/// Waits for the job to return, and closes that descriptor. False after the time-out, or on Linux
/// once the job has been blocked for two seconds, as by a stalled disk. In the child of a fork,
/// which has no worker, returns at once.
bool worker_join(uint64_t timeout_ns);

#endif
