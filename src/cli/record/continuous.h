// `cameo record --push` and `--rotate`: delivers each interval to a server, to files, or to both.
#ifndef CAMEO_CLI_RECORD_CONTINUOUS_H
#define CAMEO_CLI_RECORD_CONTINUOUS_H

#include "cli/record/push_options.h"

typedef struct {
    record_push_options push;
    uint64_t keep;         ///< For --rotate; or 0.
    const char *output;    ///< Or NULL.
    bool physical;         ///< --physical was given.
    uint32_t named_events; ///< A bit for each recording_event that -e names.
    uint64_t interval_ms;  ///< 0 if neither option was given.
    const char *setting;   ///< For the agent: "NAME=value", or "NAME" to unset it.
} record_continuous_options;

/// Reads --push, --rotate and --interval, and explains a mistake. `events` has a bit for each
/// recording_event.
bool record_continuous_options_read(const cli_args *args, uint32_t events,
                                    record_continuous_options *options);

typedef struct record_continuous record_continuous;

/// Explains a failure. `options` must outlive the result.
record_continuous *record_continuous_open(const record_continuous_options *options);

/// Takes one interval of a process, as a whole recording. `slot` is that of its cli_agent.
void record_continuous_add(record_continuous *c, byte_range recording, int pid, size_t slot);

/// Sends what is queued, and prints the losses and the totals. False after explaining a failure.
bool record_continuous_finish(record_continuous *c);

/// `c` may be NULL.
void record_continuous_close(record_continuous *c);

#endif
