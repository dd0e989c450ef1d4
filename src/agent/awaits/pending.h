// Reads a task that has not completed, and steps from it down to what it awaits. The caller checks
// the epoch of heap/epoch.h. For the worker.
#ifndef CAMEO_AGENT_AWAITS_PENDING_H
#define CAMEO_AGENT_AWAITS_PENDING_H

#include "agent/async/chain.h"

#include <cameo.h>

#define PENDING_SCHEDULED 0x10000u // in a task's flags: its delegate was given to a scheduler

typedef enum {
    PENDING_RUNNING, ///< Or an iterator at a `yield`.
    PENDING_SUSPENDED,
    PENDING_QUEUED, ///< It lacks only a thread.
} pending_state;

/// An async method's box, a task of the runtime's own async methods, or a task with a delegate.
typedef struct {
    uintptr_t address, method_table;
    uintptr_t next;    ///< What continues it.
    uintptr_t resumer; ///< The `next` of what it awaits: itself, or its first Continuation.
    uintptr_t awaited;
    uint64_t position; ///< Differs between the method's awaits.
    heap_kind kind;
    bool is_reused;      ///< For one `await` after another: an iterator, or a pooled box.
    pending_state state; ///< SUSPENDED may become QUEUED in pending_step_down.
} pending_task;

/// Memory that has just been copied, so that objects in it cost no system call.
typedef struct {
    uintptr_t start;
    size_t size;
    const uint8_t *bytes;
} copied_memory;

typedef struct {
    cameo_scope *scope;
    copied_memory copy; ///< May be empty.
} pending_reader;

/// Whether a task with these flags may be a pending_task.
static inline bool pending_has_flags(uint32_t flags)
{
    enum {
        PROMISE = 0x400,
        WAITS_FOR_ACTIVATION = 0x2000000,
        UNUSED = 0x0c000100,
    };
    const uint32_t mask = PROMISE | PENDING_SCHEDULED | TASK_IS_COMPLETE | UNUSED;
    return (flags & mask) == PENDING_SCHEDULED ||
           (flags & (mask | WAITS_FOR_ACTIVATION)) == (PROMISE | WAITS_FOR_ACTIVATION);
}

/// False if none is there. That includes the copy which a collection leaves as it moves an async
/// method's box.
bool pending_read(const pending_reader *r, uintptr_t address, pending_task *task);

/// Replaces `task` with the one that it awaits, if that leads directly back to it. Otherwise
/// returns false, with the task's state settled.
bool pending_step_down(const pending_reader *r, pending_task *task);

/// Whether no step down leads to the task.
bool pending_is_root(const pending_reader *r, const pending_task *task);

/// Steps up from any task, and takes each step off `*steps`. False if they run out, or if the task
/// is a root itself.
bool pending_find_root(const pending_reader *r, uintptr_t address, size_t *steps,
                       pending_task *root);

/// Whether a task is surely not the copy that a collection has left. That cannot be told of one
/// with a delegate.
bool pending_is_current(const pending_reader *r, const pending_task *task);

#endif
