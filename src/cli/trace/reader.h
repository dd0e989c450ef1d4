// Copies events from each traced process's ring to the log, on a thread of its own, so that a slow
// reader of the log blocks neither the agents nor signals.
#ifndef CAMEO_CLI_TRACE_READER_H
#define CAMEO_CLI_TRACE_READER_H

#include "cli/trace/log.h"

typedef struct cli_trace_reader cli_trace_reader;

typedef struct {
    uint64_t events, dropped;
    int write_error; ///< An errno value. After one, the agents were told to stop.
    bool is_stuck;   ///< The thread is still in a write, and holds the stream. The rest is zero.
} cli_trace_totals;

/// Starts the thread, which writes the heading. Time 0 is now. Returns NULL after explaining.
cli_trace_reader *cli_trace_reader_start(FILE *out, bool as_json);

/// Makes a ring for a process. Returns the descriptor to give its agent, or -1 after explaining.
int cli_trace_reader_add(cli_trace_reader *reader, int pid);

/// Writes what is left in the rings, and frees `reader`. After a signal, it gives up on a stream
/// that takes nothing for two seconds.
cli_trace_totals cli_trace_reader_finish(cli_trace_reader *reader);

#endif
