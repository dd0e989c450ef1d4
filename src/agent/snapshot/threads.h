// The managed threads, for use inside a pause, where listing them would wait for the pause's own
// lock. Calls the runtime through the kit.
#ifndef CAMEO_AGENT_SNAPSHOT_THREADS_H
#define CAMEO_AGENT_SNAPSHOT_THREADS_H

#include <cameo.h>

typedef struct {
    cameo_thread_id id;
    uint32_t tid;
} paused_thread;

typedef struct {
    paused_thread *items; ///< In the order in which the runtime scans them.
    size_t count;
} paused_thread_list;

/// Before the pause. A thread that starts later is not known.
void paused_threads_list(cameo_scope *s);

void paused_threads_on_destroyed(cameo_thread_id id);

/// At the start of the pause: drops the threads that have ended. No other can end before it does.
void paused_threads_on_pause(cameo_scope *s);

paused_thread_list paused_threads(void);

void paused_threads_free(void);

#endif
