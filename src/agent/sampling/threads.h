// The process's OS threads, managed or not, with what the agent keeps for each.
//
// The runtime announces its own threads as they start; the rest are found in /proc. Except for
// threads_start, threads_scan and threads_stop, which are the worker's, call these inside the gate.
#ifndef CAMEO_AGENT_SAMPLING_THREADS_H
#define CAMEO_AGENT_SAMPLING_THREADS_H

#include "agent/base/thread_list.h"
#include "agent/requests/traces.h"
#include "agent/sampling/cpu_clock.h"
#include "agent/sampling/cpu_usage.h"
#include "agent/unwind/unwind.h"
#include "recording/writer.h"

#include <stdatomic.h>

enum {
    THREAD_NAME_SIZE = 96
};

/// Starts as zeroes, and lasts until its thread is gone.
typedef struct agent_thread {
    uint32_t tid;
    atomic_bool sampled;    ///< Since its name was last read.
    atomic_bool is_managed; ///< Known to be; one that is older than an attach may not be known.
    atomic_bool has_faulted, is_short_of_stack;
    bool has_enlarged_stack; ///< For its signal handler alone.
    managed_thread managed;
    unwind_bounds bounds;
    cpu_clock cpu;
    cpu_usage usage;
} agent_thread;

typedef void thread_visitor(agent_thread *thread);

/// Called on any thread, one at a time, under the registry's lock.
typedef struct {
    thread_visitor *added, *removed;
} thread_hooks;

/// Makes the registry, in the arena. False if there is no memory.
bool threads_start(thread_hooks hooks);

/// Gives a source state of its own for each thread: `elements` has THREADS_MAX of `element_size`
/// bytes, and a thread's is zeroed as the thread is added. Once for each source, as that starts.
void threads_add_array(void *elements, size_t element_size);

/// The thread's position in such arrays. Safe in a signal handler.
size_t threads_index(const agent_thread *thread);

/// The record of a thread, or NULL. Safe in a signal handler. It is sure to stay only if it is the
/// caller's own.
agent_thread *threads_find(uint32_t tid);

/// Has the thread's name written. Safe in a signal handler.
void threads_mark_sampled(agent_thread *thread);

/// Adds the calling thread as a managed one, and removes it as it exits.
void threads_add_current(void);

/// Gives a thread a better name than the 15 bytes that the OS keeps.
void threads_rename(uint32_t tid, const char *name);

/// Adds new threads, removes dead ones, and writes the names of those that were sampled.
/// Unless it is a full scan, it lists the threads only if their number has changed.
void threads_scan(recording_writer *writer, bool is_full);

/// Has each name written again, once its thread is next sampled.
void threads_repeat_names(void);

/// Calls `visit` for each living thread, under the registry's lock.
void threads_visit(thread_visitor *visit);

/// The same for one thread, if it lives.
void threads_visit_one(uint32_t tid, thread_visitor *visit);

/// The same for the threads that have been flagged since the last such call.
void threads_visit_flagged(thread_visitor *visit);

/// Safe in a signal handler.
void threads_flag(agent_thread *thread);

/// Removes every thread.
void threads_stop(recording_writer *writer);

#endif
