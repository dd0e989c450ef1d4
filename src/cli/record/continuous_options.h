// Reads and checks --push, --rotate and --interval.
#ifndef CAMEO_CLI_RECORD_CONTINUOUS_OPTIONS_H
#define CAMEO_CLI_RECORD_CONTINUOUS_OPTIONS_H

#include "cli/record/push_options.h"

typedef struct {
    record_push_options push;
    uint64_t keep;        ///< For --rotate; or 0.
    const char *output;   ///< Or NULL.
    uint64_t interval_ms; ///< 0 if neither option was given.
    const char *setting;  ///< For the agent: "NAME=value", or "NAME" to unset it.
} record_continuous_options;

/// Explains a mistake. `events` has a bit for each recording_event.
bool record_continuous_options_read(const cli_args *args, uint32_t events,
                                    record_continuous_options *options);

#endif
