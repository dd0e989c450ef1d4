// Polls the chains of roots.h, and writes where each is suspended. For the worker.
#ifndef CAMEO_AGENT_AWAITS_WAITS_H
#define CAMEO_AGENT_AWAITS_WAITS_H

#include "recording/writer.h"

#include <cameo.h>

/// Starts roots.h too. False if there is no memory.
bool waits_start(recording_writer *writer);

/// Gives the time since the last poll to each chain's present wait. If `epoch` ends meanwhile, that
/// is left to the next poll.
void waits_poll(cameo_scope *s, uint32_t epoch);

/// Writes the time not yet written, and forgets the ids of stacks and strings.
void waits_write_all(void);

#endif
