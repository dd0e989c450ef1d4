// Tells from a sample's stack whose memory it is. For the worker.
#ifndef CAMEO_AGENT_NATIVEMEM_ORIGIN_H
#define CAMEO_AGENT_NATIVEMEM_ORIGIN_H

#include "agent/nativemem/capture.h"
#include "agent/unwind/frame.h"

#include <stddef.h>

typedef enum {
    ORIGIN_PROGRAM,
    ORIGIN_RUNTIME, ///< A block that the runtime took for itself, as to compile or load.
    /// The agent's own memory; or a mapping of the runtime's, such as the managed heap, or of an
    /// allocator's, whose blocks count instead.
    ORIGIN_LEFT_OUT,
} allocation_origin;

/// Call it before origin_find.
void origin_start(void);

allocation_origin origin_find(const allocation *made, const code_frame *frames, size_t count);

#endif
