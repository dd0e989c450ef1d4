// The runtime's thread callbacks, which keep the registry of threads.h up to date.
#ifndef CAMEO_AGENT_SAMPLING_MANAGED_THREADS_H
#define CAMEO_AGENT_SAMPLING_MANAGED_THREADS_H

#include <cameo.h>

cameo_hr managed_thread_started(cameo_scope *s, cameo_thread_id thread, uint32_t tid);
cameo_hr managed_thread_named(cameo_scope *s, cameo_thread_id thread, const char *name);
cameo_hr managed_thread_destroyed(cameo_scope *s, cameo_thread_id thread);

/// After an attach, and once the registry has the threads: gives their ThreadIDs to those that had
/// started before. It waits only briefly for a collection.
void managed_threads_identify_old(void);

/// Frees the names of threads that have not started.
void managed_threads_clear(void);

#endif
