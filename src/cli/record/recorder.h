// The job of `cameo record`: gives each agent a file or a series of segments, collects symbols from
// its process, and shows progress.
#ifndef CAMEO_CLI_RECORD_RECORDER_H
#define CAMEO_CLI_RECORD_RECORDER_H

#include "cli/record/continuous.h"
#include "cli/session/session.h"

/// As cli_session_run, for a job whose context and callbacks are not yet set.
int record_run(const cli_args *args, cli_job job, const record_continuous_options *options);

#endif
