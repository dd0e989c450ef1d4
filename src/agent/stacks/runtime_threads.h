// Finds the runtime's record of each managed thread, which is its ThreadID, without ever waiting
// for a suspension. For the worker, except where noted.
#ifndef CAMEO_AGENT_STACKS_RUNTIME_THREADS_H
#define CAMEO_AGENT_STACKS_RUNTIME_THREADS_H

#include "agent/async/stack_view.h"

#include <cameo.h>

/// Has a helper thread list them, which it can do only between suspensions.
void runtime_threads_start(unsigned runtime_major);

/// Whether the helper has yet to get its list; and whether that is for the runtime's lock.
bool runtime_threads_is_listing(void);
bool runtime_threads_is_blocked(void);

/// False on a later runtime than those whose threads and locks the agent can read.
bool runtime_threads_are_known(void);

/// Whether the thread is in the list.
bool runtime_threads_has(uint32_t tid);

/// From the list, or else by a search of the thread's stack. 0 if it has none.
uintptr_t runtime_threads_record(const stack_view *view);

/// Whether the thread is in the mode of managed code, so that a suspension has to wait for it.
bool runtime_threads_is_cooperative(uintptr_t record);

/// The id of the thread that has this ManagedThreadId, or 0; `has_exited` if surely none has.
uint32_t runtime_threads_with_managed_id(uint32_t managed_id, bool *has_exited);

/// The id of a record's thread, and the handle by which it is joined; or 0.
uint32_t runtime_threads_with_record(uintptr_t record, uintptr_t *handle);

/// The thread that runs the static constructor, or compiles the method, for which a thread waits
/// on `futex`; or 0. `wanted` is then the address of the lock.
uint32_t runtime_threads_initializer(uintptr_t record, uintptr_t futex, uintptr_t *wanted);

/// Replaces `name` with its Thread.Name, if that can be read.
void runtime_threads_read_name(cameo_scope *s, uintptr_t record, char *name, size_t size);

/// The type of its SynchronizationContext, as in named_objects.h; or NULL.
const char *runtime_threads_context(cameo_scope *s, uintptr_t record);

/// Frees everything. The helper may go on waiting.
void runtime_threads_stop(void);

/// ThreadCreated and ThreadDestroyed, on any thread.
void runtime_threads_on_created(void);
void runtime_threads_on_destroyed(cameo_thread_id thread);

#endif
