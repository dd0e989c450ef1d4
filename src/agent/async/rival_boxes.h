// Decides which box an anchor has resumed, when stale words of the stack make several look so. Safe
// in a signal handler.
#ifndef CAMEO_AGENT_ASYNC_RIVAL_BOXES_H
#define CAMEO_AGENT_ASYNC_RIVAL_BOXES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    /// Equal for boxes of one async method, and seldom for others; 0 if it is not known.
    uint32_t method;
    /// By its state, which still says "suspended" at the start and the end of MoveNext, and in F#.
    bool is_running;
    /// The anchor's frame, or its caller's, holds the box.
    bool is_at_anchor;
    /// A frame further out holds its `this`, as that of a method which has resumed this one does.
    bool is_outer;
} rival_box;

/// The index of the box, or `count` if it is in doubt. The caller must still check that the frame
/// below the anchor is that box's MoveNext.
size_t rival_boxes_choose(const rival_box *boxes, size_t count);

#endif
