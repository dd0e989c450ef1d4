// Which .NET a process runs, found without connecting to it.
#ifndef CAMEO_CLI_PROCESS_RUNTIME_VERSION_H
#define CAMEO_CLI_PROCESS_RUNTIME_VERSION_H

#include "cli/process/process.h"

/// "10.0.0" for a shared runtime, "10.0" for a self-contained program, or NULL. Untrusted text;
/// the caller frees it.
char *cli_runtime_version(const cli_process *process);

#endif
