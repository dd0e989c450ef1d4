// Holds the samples that are taken while objects may move. Their awaiters and labels are read as
// that pause ends, when their threads are still where they were.
#ifndef CAMEO_AGENT_SAMPLING_DEFERRED_SAMPLES_H
#define CAMEO_AGENT_SAMPLING_DEFERRED_SAMPLES_H

#include "agent/sampling/sample_queue.h"

/// False if there is no memory.
bool deferred_samples_start(void);

/// Takes a walked sample out of its slot, unless there is no room. Safe in a signal handler.
bool deferred_samples_add(const sample_slot *slot, uint32_t epoch);

/// For RuntimeResumeStarted, once the heap's epoch is even. The program is still paused, so samples
/// that are left after about a millisecond get no awaiters or labels.
void deferred_samples_on_resuming(void);

/// Passes on, with no awaiters or labels, those that no pause has ended for. For the worker: at
/// each tick, and at the end with the gate closed.
void deferred_samples_tick(void);
void deferred_samples_finish(void);

#endif
