// The words of a stack among which the object that a frame is running is searched for. Some are
// left over from earlier calls. Safe in a signal handler.
#ifndef CAMEO_AGENT_ASYNC_CANDIDATES_H
#define CAMEO_AGENT_ASYNC_CANDIDATES_H

#include "agent/async/stack_view.h"
#include "agent/heap/objects.h"

/// What an anchor, which is a frame of the framework's, has started or resumed.
typedef enum {
    ASYNC_RUNS_NOTHING,       ///< That could be found.
    ASYNC_RUNS_STATE_MACHINE, ///< Which is the chain's first link.
    ASYNC_RUNS_PARALLEL_LOOP,
    ASYNC_RUNS_TASK,
    ASYNC_RUNS_CONTINUATION,
} async_running_kind;

enum {
    /// A state machine's MoveNext is at most this many frames towards the leaf from its anchor.
    ASYNC_MAX_ANCHOR_DISTANCE = 4,
    MAX_CANDIDATES = 128
};

typedef struct {
    const stack_view *view;
    uint32_t anchor;
    size_t count;
    uintptr_t words[MAX_CANDIDATES];
} candidates;

/// Replaces the words with those of the stack, from `from` up to `to`, that may refer to objects.
void candidates_collect(candidates *c, uintptr_t from, uintptr_t to);
void candidates_collect_frame(candidates *c, size_t index);

bool words_include(const uintptr_t *words, size_t count, uintptr_t wanted);

/// The only object that has passed a test, if `count` is 1.
typedef struct {
    size_t count;
    heap_object object;
} matches;

static inline void matches_add(matches *found, const heap_object *object)
{
    found->count++;
    found->object = *object;
}

#endif
