// Threads' starts, names and ends. The runtime gives a name only when it changes, often before the
// thread starts, so this keeps it for the later events. Calls the kit and log.h.
#include "agent/base/os.h"
#include "agent/host/known_threads.h"
#include "agent/trace/events.h"
#include "agent/trace/log.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static known_threads known; // past its limit, events lack the name and the lifetime

/// A thread that has not started has no id of the system's, and no events.
static void write_event(trace_action action, uint32_t os_thread, const char *name,
                        uint64_t start_ns)
{
    if (os_thread)
        trace_log_write(
            (trace_event){{.kind = TRACE_THREAD,
                           .action = action,
                           .thread = os_thread,
                           .duration_ns = start_ns ? os_monotonic_time() - start_ns : 0},
                          .name = name ? name : ""});
}

cameo_hr trace_thread_started(cameo_scope *s, cameo_thread_id id, uint32_t os_thread)
{
    (void)s;
    pthread_mutex_lock(&lock);
    known_thread *thread = known_threads_add(&known, id);
    if (thread)
        thread->start_ns = os_monotonic_time();
    write_event(TRACE_START, os_thread, thread ? thread->name : NULL, 0);
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

cameo_hr trace_thread_named(cameo_scope *s, cameo_thread_id id, const char *name)
{
    uint32_t os_thread = cameo_get_thread_info(s, id).value;
    pthread_mutex_lock(&lock);
    known_threads_name(&known, id, name);
    write_event(TRACE_RENAME, os_thread, name, 0);
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

cameo_hr trace_thread_ended(cameo_scope *s, cameo_thread_id id)
{
    uint32_t os_thread = cameo_get_thread_info(s, id).value;
    pthread_mutex_lock(&lock);
    const known_thread *thread = known_threads_find(&known, id);
    write_event(TRACE_END, os_thread, thread ? thread->name : NULL, thread ? thread->start_ns : 0);
    known_threads_forget(&known, id);
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

void trace_forget_threads(void)
{
    pthread_mutex_lock(&lock);
    known_threads_clear(&known);
    pthread_mutex_unlock(&lock);
}
