// Finds, by looking at threads from outside, the waits that `lock` gets no event for: those that
// began before an attach, those on handles before .NET 9, and those during ProcessExit. For the
// worker.
#ifndef CAMEO_AGENT_SOURCES_POLLED_WAITS_H
#define CAMEO_AGENT_SOURCES_POLLED_WAITS_H

#include "agent/sources/source.h"

void polled_waits_start(const source_context *context);

/// Looks at `threads`, which are all that there are, and follows the waits that it knows of.
void polled_waits_look(const source_context *context, agent_thread *const *threads, size_t count);

/// Writes each wait as far as the last look.
void polled_waits_write(const source_context *context);

void polled_waits_begin_segment(const source_context *context);

#endif
