// Loads a profiler into a running process, and explains every way in which that fails.
#ifndef CAMEO_CLI_LOAD_ATTACH_H
#define CAMEO_CLI_LOAD_ATTACH_H

#include "cli/load/profiler.h"
#include "cli/process/process.h"

enum {
    CLI_ATTACH_DEFAULT_TIMEOUT_MS = 30000
};

/// Reads the process whose id is `pid`, and checks that it can be attached to, waiting briefly for
/// one that is just starting. Explains why not. Free `process` either way.
bool cli_attach_open(int pid, cli_process *process);

/// Returns once the profiler's InitializeForAttach, which receives `data`, has succeeded. If the
/// process cannot reach the library, it is given a private copy. Explains a failure.
bool cli_attach(const cli_process *process, const cli_profiler *profiler, const void *data,
                size_t data_size, uint32_t timeout_ms);

#endif
