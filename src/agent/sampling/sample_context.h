// Reads from the heap what a walked stack belongs to: the awaiters of what it runs, and its labels.
// Safe in a signal handler.
#ifndef CAMEO_AGENT_SAMPLING_SAMPLE_CONTEXT_H
#define CAMEO_AGENT_SAMPLING_SAMPLE_CONTEXT_H

#include "agent/async/running.h"
#include "recording/labels.h"

typedef struct {
    async_running running;
    async_chain chain;
    char labels[RECORDING_LABELS_SIZE];
} sample_context;

void sample_context_clear(sample_context *context);

/// False, with the context empty, if objects may have moved since `epoch` of heap/epoch.h.
bool sample_context_read(const stack_view *view, uint32_t epoch, sample_context *context);

/// Moves the parts in use to `to`, which is aligned to 8 and not above it. Returns their size.
size_t sample_context_pack(const sample_context *context, void *to);
void sample_context_unpack(const void *from, sample_context *context);

#endif
