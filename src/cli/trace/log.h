// Writes the lines of `cameo trace`: aligned text, or JSON Lines.
#ifndef CAMEO_CLI_TRACE_LOG_H
#define CAMEO_CLI_TRACE_LOG_H

#include "cli/base/binary.h"
#include "ipc/trace_ring.h"

#include <stdio.h>

/// By trace_kind; then "all", then NULL.
extern const char *const cli_trace_kind_names[];

typedef struct cli_trace_log {
    FILE *out;
    bool as_json;
    uint64_t start_unix_ns; ///< The date that time 0 stands for.
} cli_trace_log;

/// Whether a file with these contents is empty or a log.
bool cli_trace_log_recognise(byte_range contents);

void cli_trace_log_heading(const cli_trace_log *log);
void cli_trace_log_event(const cli_trace_log *log, int pid, const trace_event *event);

/// Marks the point where `count` events are missing.
void cli_trace_log_gap(const cli_trace_log *log, int pid, uint64_t time_ns, uint64_t count);

#endif
