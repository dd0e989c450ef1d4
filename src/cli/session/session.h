// The lifecycle that `trace` and `record` share: loads the agent by `-p PID` or `-- CMD...`, serves
// it until the program ends, the time is up or the user interrupts, and then stops it.
#ifndef CAMEO_CLI_SESSION_SESSION_H
#define CAMEO_CLI_SESSION_SESSION_H

#include "cli/base/options.h"
#include "cli/session/agents.h"

/// Takes the option "pid" or the program from `args`, exactly one of them, and runs `job`. Returns
/// the status to exit with: the program's, or a failure if that is zero and the job failed.
int cli_session_run(const cli_args *args, const cli_job *job);

#endif
