// The calls by which `alloc` and `gc` feed the `live` source.
#ifndef CAMEO_AGENT_SOURCES_LIVE_H
#define CAMEO_AGENT_SOURCES_LIVE_H

#include "agent/sources/source.h"

/// All zeroes is no object, which the calls below ignore.
typedef struct {
    cameo_object_handle handle;
    bool is_small; ///< Every collection examines it, not only a full one.
} live_object;

/// Takes a weak handle to the object that the calling thread is allocating.
live_object live_create_handle(cameo_scope *s, uintptr_t address, bool is_small);

void live_destroy_handle(cameo_scope *s, live_object object);

/// Says how the allocations are sampled, and writes that as the source of `live`.
void live_describe(const source_context *context, recording_source how);

/// For the worker: tracks the object of an allocation sample until it is collected.
void live_track(const source_context *context, const recording_sample *sample, live_object object);

/// For the worker: a collection has ended.
void live_after_collection(const recording_span *collection);

#endif
