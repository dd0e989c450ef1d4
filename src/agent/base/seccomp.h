// Notices seccomp filters. A filter cannot be read, and may kill the process for any system call
// that the program does not make itself. So under one that the program has set up, the agent
// makes only calls that the runtime makes too: none for timers, perf or another process's memory.
#ifndef CAMEO_AGENT_BASE_SECCOMP_H
#define CAMEO_AGENT_BASE_SECCOMP_H

#include "agent/base/thread_status.h"

typedef enum {
    SECCOMP_FILTER_NONE,
    SECCOMP_FILTER_INHERITED, ///< From a container or a service manager. Those allow timers.
    SECCOMP_FILTER_ADDED,
} seccomp_state;

/// Call it before any check. After an attach, filters that the program's parent lacks count as
/// added, unless the parent is init or outside the container.
void seccomp_start(bool attached);

/// The calling thread's state now. Also gives its status, which is zeroes if it cannot be read.
seccomp_state seccomp_check(thread_status *status);

/// Whether the calling thread is known to be under no added filter, nor any other thread seen to
/// be. Safe in a signal handler.
bool seccomp_allows_clocks(void);

/// Whether a check on any thread has found SECCOMP_FILTER_ADDED. Safe in a signal handler.
bool seccomp_was_added(void);

#endif
