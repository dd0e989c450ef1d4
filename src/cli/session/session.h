// The lifecycle that `trace` and `record` share: gets the agent into a program by `-p PID` or by
// `-- CMD...`, serves it until the program ends, the time is up or the user interrupts, and stops
// it.
#ifndef CAMEO_CLI_SESSION_SESSION_H
#define CAMEO_CLI_SESSION_SESSION_H

#include "cli/base/options.h"
#include "cli/session/agents.h"

/// Takes the option "pid" or the program from `args`, exactly one of them, and runs `job`. Returns
/// the status to exit with: the program's, or a failure if that is zero and the job failed.
int cli_session_run(const cli_args *args, const cli_job *job);

#endif
