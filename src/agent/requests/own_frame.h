// Finds the frame of Kestrel's ProcessRequests on the calling thread's stack, for an event that
// comes with each request and so must cost far less than a walk.
#ifndef CAMEO_AGENT_REQUESTS_OWN_FRAME_H
#define CAMEO_AGENT_REQUESTS_OWN_FRAME_H

#include "agent/unwind/frame.h"

#include <cameo.h>
#include <stdatomic.h>

enum {
    OWN_FRAME_MAX_DEPTH = 48
};

/// The calls that led from that frame to one caller of own_frame_find. Starts as zeroes.
typedef struct {
    _Atomic uint32_t version; // odd while the rest is being written
    _Atomic uint32_t count, searches;
    _Atomic uint64_t frame;
    struct {
        _Atomic uintptr_t offset, address;
    } returns[OWN_FRAME_MAX_DEPTH];
} call_path;

typedef struct {
    code_frame frame;
    uintptr_t start, end;
} own_frame;

/// False if there is none. It may wait for the worker, so do not hold the heap.
bool own_frame_find(cameo_scope *s, call_path *last, own_frame *found);

#endif
