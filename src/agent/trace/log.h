// Where the trace's events go: through the user's filters, into the command's ring. Any thread may
// write at any time; nothing waits for more than another thread's copy into the ring.
#ifndef CAMEO_AGENT_TRACE_LOG_H
#define CAMEO_AGENT_TRACE_LOG_H

#include "agent/host/control.h"
#include "ipc/trace_ring.h"

/// Maps the ring in `file` and reads the settings. Returns false with errno set.
bool trace_log_open(int file, const agent_settings *settings);

/// Tells the command that nothing more will come. Later events are ignored.
void trace_log_close(void);

/// Closes the log and frees the filters. Call it only when no callback can be running.
void trace_log_free(void);

/// Whether the command has stopped reading.
bool trace_log_is_abandoned(void);

bool trace_log_wants_kind(trace_kind kind);
bool trace_log_wants_name(const char *name);

/// Logs the event if it is wanted, adding the time, and the calling thread unless it names one.
void trace_log_write(trace_event event);

/// Notes that the calling thread has begun to load or compile `id`.
void trace_log_begin(trace_kind kind, uintptr_t id);

/// The nanoseconds since the matching trace_log_begin, or 0 if that is not known.
uint64_t trace_log_end(trace_kind kind, uintptr_t id);

#endif
