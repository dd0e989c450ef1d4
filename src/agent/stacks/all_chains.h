// Searches the whole heap once for suspended async methods, while the program runs, and writes how
// many chains of each kind there are. For the worker.
#ifndef CAMEO_AGENT_STACKS_ALL_CHAINS_H
#define CAMEO_AGENT_STACKS_ALL_CHAINS_H

#include "recording/writer.h"

#include <cameo.h>

/// Ends early once `must_stop` says so. False if there is no memory.
bool all_chains_write(cameo_scope *s, recording_writer *writer, bool (*must_stop)(void));

#endif
