// Gives each state machine a code record of its own in the recording, in which a frame's offset is
// its state plus 1, with an IL map from there to the `await`. For the worker.
#ifndef CAMEO_AGENT_ASYNC_SUSPENDED_CODE_H
#define CAMEO_AGENT_ASYNC_SUSPENDED_CODE_H

#include "agent/heap/classes.h"
#include "recording/writer.h"

#include <cameo.h>

typedef struct {
    uint32_t code;      ///< 0 if it cannot be named.
    uint32_t name_hash; ///< Of its MoveNext, as suspended_code_hash gives it.
} suspended_code;

/// `of` has a `machine_class`. Writes the records the first time.
suspended_code suspended_code_of(cameo_scope *s, recording_writer *writer, const heap_class *of);

/// Leaves out generic arguments, which .NET 8 gives differently for a class and for its code.
uint32_t suspended_code_hash(const char *method_name);

/// Frees the ids, which last for one segment.
void suspended_code_clear(void);

#endif
