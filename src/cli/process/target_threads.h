// What a session needs from the threads of a process that holds the agent.
#ifndef CAMEO_CLI_PROCESS_TARGET_THREADS_H
#define CAMEO_CLI_PROCESS_TARGET_THREADS_H

#include <stdbool.h>

/// Whether one of its threads has this name. Always false on Windows.
bool cli_has_thread_named(int pid, const char *name);

/// Waits for the agent of an earlier command, which the runtime may be slow to detach. Returns at
/// once if there is none. False, after explaining, if it stays.
bool cli_wait_for_pending_detach(int pid);

/// Opens and enables a perf clock for one of the process's own threads, since a seccomp filter
/// keeps its agent from doing so; or returns -1. `request` is the text of CHANNEL_CLOCK.
int cli_perf_clock_open(int pid, const char *request);

#endif
