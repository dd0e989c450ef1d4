// Finds where a method's IL stores a constant in a field, as a state machine's MoveNext does with
// its state at each `await`. Allocates nothing.
#ifndef CAMEO_AGENT_ASYNC_STATE_STORES_H
#define CAMEO_AGENT_ASYNC_STATE_STORES_H

#include <cameo.h>

typedef struct {
    uint32_t offset, next_offset; ///< Of the `stfld`.
    cameo_token field;
    int32_t value;
} state_store;

/// Replaces `store`, which starts as zeroes, with the next one in `code`. Any bytes are safe. False
/// at the end.
bool state_stores_next(cameo_bytes code, state_store *store);

#endif
