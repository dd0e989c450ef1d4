// Finds, by polling threads from the worker, the waits that `lock` gets no event for: those that
// began before an attach, those on handles before .NET 9, and those during ProcessExit.
#ifndef CAMEO_AGENT_SOURCES_POLLED_WAITS_H
#define CAMEO_AGENT_SOURCES_POLLED_WAITS_H

#include "agent/sources/source.h"
#include "agent/sources/thread_wait.h"

/// `threads` is indexed by threads_index. False if there is no memory.
bool polled_waits_start(const source_context *context, thread_wait *threads);

/// Polls `threads`, which are all that there are, and updates the waits that it knows of.
void polled_waits_poll(const source_context *context, agent_thread *const *threads, size_t count);

/// Writes each wait as far as the last poll.
void polled_waits_write(const source_context *context);

void polled_waits_begin_segment(const source_context *context);

#endif
