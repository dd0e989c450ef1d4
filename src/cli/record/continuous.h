// `cameo record --push` and `--rotate`: recording with no end, an interval at a time.
#ifndef CAMEO_CLI_RECORD_CONTINUOUS_H
#define CAMEO_CLI_RECORD_CONTINUOUS_H

#include "cli/record/push_options.h"
#include "cli/session/agents.h"

typedef struct {
    record_push_options push;
    uint64_t keep;        ///< For --rotate; or 0.
    const char *output;   ///< Or NULL.
    uint64_t interval_ms; ///< 0 if neither option was given.
    char setting[40];     ///< For the agent: "NAME=value", or "NAME" to unset it.
} record_continuous_options;

/// Explains a mistake. `events` has a bit for each recording_event. The strings last as long as
/// `text` and `args`.
bool record_continuous_read(const cli_args *args, uint32_t events, text_pool *text,
                            record_continuous_options *options);

/// As cli_agents_run, for a job whose context and callbacks are not yet set.
int record_continuous_run(cli_session *session, cli_agents_job job,
                          const record_continuous_options *options);

#endif
