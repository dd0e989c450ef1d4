// A walked stack, with the place of each frame, so that the words in a frame can be searched. Its
// thread is the caller, or one that is not running managed code. Safe in a signal handler.
#ifndef CAMEO_AGENT_ASYNC_STACK_VIEW_H
#define CAMEO_AGENT_ASYNC_STACK_VIEW_H

#include "agent/code/watched_methods.h"
#include "agent/unwind/unwind.h"

typedef struct {
    uint32_t tid;
    uint32_t count;
    const code_frame *frames; ///< Leaf first.
    /// Of each frame: its words lie from there up to the next frame's. 0 for a marker at the root.
    const uintptr_t *stack_pointers;
    unwind_bounds *bounds; ///< NULL for another thread, whose stack takes system calls to read.
} stack_view;

/// Which watched method a frame is in; none past the root.
watched_method stack_view_watched(const stack_view *view, uint32_t index);

/// Where frame `index` starts. Past the root, where the last known frame starts.
uintptr_t stack_view_frame_start(const stack_view *view, size_t index);

/// Copies the words from `from` up to `to`, or the first `capacity`. Returns their number.
size_t stack_view_read(const stack_view *view, uintptr_t from, uintptr_t to, uintptr_t *words,
                       size_t capacity);

/// Whether a word could refer to an object: it looks like a pointer, and not one into this stack.
bool stack_view_may_be_object(const stack_view *view, uintptr_t word);

#endif
