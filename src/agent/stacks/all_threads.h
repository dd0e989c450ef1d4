// Writes the stack and the wait of every thread, and confirms those that may be in a deadlock. For
// the worker.
#ifndef CAMEO_AGENT_STACKS_ALL_THREADS_H
#define CAMEO_AGENT_STACKS_ALL_THREADS_H

#include "recording/writer.h"

#include <cameo.h>

/// Ends early once `must_stop` says so. False if there is no memory.
bool all_threads_write(cameo_scope *s, recording_writer *writer, bool (*must_stop)(void));

#endif
