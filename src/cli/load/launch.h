// Starts a program under a profiler, and afterwards explains a profiler that did not load.
// One launch at a time.
#ifndef CAMEO_CLI_LOAD_LAUNCH_H
#define CAMEO_CLI_LOAD_LAUNCH_H

#include "cli/load/diagnosis.h"

typedef struct cli_launch_request {
    const cli_profiler *profiler;
    char *const *program;         ///< The command and its arguments, NULL-terminated.
    const char *const *variables; ///< More "NAME=value" for it, NULL-terminated; may be NULL.
    bool notification_only;       ///< Leave the main slot to the profiler in the environment.
} cli_launch_request;

typedef struct cli_launch {
    cli_diagnosis diagnosis;
    int pid;
} cli_launch;

/// Starts the program with our standard streams. Until it ends, signals sent to us go to it.
/// The request's profiler and program must outlive the launch. On failure: explains, sets
/// `*exit_status` and returns false.
bool cli_launch_start(cli_launch *launch, const cli_launch_request *request, int *exit_status);

/// Waits for the program to end. Returns the program's exit status (128+N after
/// signal N), made non-zero, with an explanation, if the profiler was never active.
int cli_launch_finish(cli_launch *launch);

#endif
