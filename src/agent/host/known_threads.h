// What the runtime reports only once about a managed thread, kept until the thread ends: it gives a
// name only when that changes, often before the thread starts. Calls libc only; takes no lock.
#ifndef CAMEO_AGENT_HOST_KNOWN_THREADS_H
#define CAMEO_AGENT_HOST_KNOWN_THREADS_H

#include "util/hash_map.h"

#include <cameo.h>

enum {
    KNOWN_THREADS_MAX = 65536
};

typedef struct {
    uint64_t start_ns; ///< 0 until the caller sets it.
    char *name;        ///< NULL if it has none.
} known_thread;

/// By thread id. A zeroed one is empty.
typedef hash_map known_threads;

/// NULL if the thread is not known.
known_thread *known_threads_find(known_threads *all, cameo_thread_id id);

/// Finds the thread, or adds it. NULL past KNOWN_THREADS_MAX, or with no memory.
known_thread *known_threads_add(known_threads *all, cameo_thread_id id);

/// Keeps a copy of `name`, if the thread can be added.
void known_threads_name(known_threads *all, cameo_thread_id id, const char *name);

void known_threads_forget(known_threads *all, cameo_thread_id id);
void known_threads_clear(known_threads *all);

#endif
