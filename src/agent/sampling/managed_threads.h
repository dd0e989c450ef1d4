// Passes the runtime's thread callbacks to the registry. Call the first two inside the gate.
#ifndef CAMEO_AGENT_SAMPLING_MANAGED_THREADS_H
#define CAMEO_AGENT_SAMPLING_MANAGED_THREADS_H

#include <cameo.h>

void managed_thread_started(cameo_thread_id thread, uint32_t tid);
void managed_thread_named(cameo_scope *s, cameo_thread_id thread, const char *name);
void managed_thread_destroyed(cameo_thread_id thread);

/// Frees the names of threads that have not started.
void managed_threads_clear(void);

#endif
