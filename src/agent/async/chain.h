// Climbs from a task to the async methods that await it, by reading the heap. The caller checks the
// epoch of heap/epoch.h. Safe in a signal handler; errno is the caller's to keep.
#ifndef CAMEO_AGENT_ASYNC_CHAIN_H
#define CAMEO_AGENT_ASYNC_CHAIN_H

#include "agent/heap/learn.h"
#include "agent/heap/objects.h"
#include "agent/unwind/frame.h"
#include "recording/records.h"

enum {
    ASYNC_MAX_LINKS = 512,
    ASYNC_MAX_COPIES = 16,
    TASK_IS_COMPLETE = 0x1600000, // in a task's flags: with a result, a fault or a cancellation
    TASK_HAS_STARTED = 0x20000,   // its delegate
};

/// An async method; or a task whose class is not known yet, and which may hold one.
typedef struct {
    uintptr_t object;        ///< The box, or the runtime's Continuation.
    uintptr_t holder;        ///< Of the state machine's fields: the box, or what it refers to.
    uintptr_t method_table;  ///< The holder's; 0 for a Continuation.
    code_frame suspended_at; ///< For a Continuation.
    int32_t state;           ///< From 0 at an `await`; less if it is running, or not known.
    bool is_provisional;
    bool is_indirect; ///< Another object, such as the task of WhenAll, lies below it.
    uint8_t copy;     ///< If it is: one more than its index among the copies, or 0.
} async_link;

typedef struct {
    recording_async_mark end;
    uint32_t link_count, copy_count;
    heap_learn_time time;
    uintptr_t task;                    ///< That async_chain_climb_above started from, or 0.
    uintptr_t protocol;                ///< What a link's heap_machine.protocol refers to, or 0.
    async_link links[ASYNC_MAX_LINKS]; ///< From the innermost.
    heap_object copies[ASYNC_MAX_COPIES];
} async_chain;

/// Makes `chain` empty, with an unknown end.
void async_chain_clear(async_chain *chain);

/// Adds `first`, if it is an async method's box, and all that awaits it, and sets the end.
void async_chain_climb(async_chain *chain, const heap_object *first);

/// Adds a list of the runtime's Continuations, which may be null. False if it cannot be followed.
bool async_chain_add_continuations(async_chain *chain, uintptr_t first);

/// The same, for what awaits `task`, though not the task itself.
void async_chain_climb_above(async_chain *chain, const heap_object *task, const heap_class *of);

/// From .NET 11, a worker of Parallel.ForEachAsync holds its loop in no named field. If one of the
/// words refers to a loop, this climbs on from there.
void async_chain_climb_loop(async_chain *chain, const uintptr_t *words, size_t count);

bool async_task_is_complete(const heap_object *task, const heap_class *of);

/// Whether the object is a HEAP_PARALLEL_LOOP whose task is not complete.
bool async_loop_is_running(const heap_object *object, const heap_class *of);

/// Moves the parts in use to `to`, which is not above `chain`. Returns their size.
size_t async_chain_pack(const async_chain *chain, void *to);
size_t async_chain_unpack(const void *from, async_chain *chain);

#endif
