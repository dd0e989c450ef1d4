// Finds out whether a launched program loaded its profiler, and explains why not. The runtime
// itself reports nothing.
#ifndef CAMEO_CLI_LOAD_DIAGNOSIS_H
#define CAMEO_CLI_LOAD_DIAGNOSIS_H

#include "cli/load/profiler.h"

#include <stdio.h>

/// The caller sets the first three members, and `open_watch` to -1.
typedef struct cli_diagnosis {
    const cli_profiler *profiler;
    const char *command;
    cli_binary program;
    int open_watch;
    const char *folder, *status_path;
    FILE *status_file;
    bool changed_user;
    cli_problem disabled;   ///< A variable that keeps .NET 8 and later from opening the library.
    cli_problem load_error; ///< Why the library will fail once it is opened.
} cli_diagnosis;

/// Makes the status file. Explains a failure. Close `d` either way.
bool cli_diagnosis_open(cli_diagnosis *d);

/// Call it just before the launch. Warns of a failure that can be foreseen.
void cli_diagnosis_start(cli_diagnosis *d, bool runs_the_sdk);

/// Call it before cli_watch_finish. It may wait for the program to end.
void cli_diagnosis_observe(cli_diagnosis *d, int pid);

/// Whether the profiler was active, as far as can be known. Explains why not.
bool cli_diagnosis_conclude(cli_diagnosis *d);

void cli_diagnosis_close(cli_diagnosis *d);

#endif
