// Threads' starts, names and ends. The runtime gives a name only when it changes, often before the
// thread starts, so this keeps it for the later events. Calls the kit and log.h.
#include "agent/os.h"
#include "agent/trace/events.h"
#include "agent/trace/log.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUCKET_COUNT = 1021,
    MOST_THREADS = 65536, // past this, events lack the name and the lifetime
};

typedef struct known_thread {
    struct known_thread *next;
    cameo_thread_id id;
    uint64_t start_ns; // 0 until it starts, or if it did before the attach
    char *name;
} known_thread;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static known_thread *buckets[BUCKET_COUNT];
static size_t known_count;

/// The link that holds the thread, or the null one at which to add it.
static known_thread **find(cameo_thread_id id)
{
    known_thread **link = &buckets[id.value % BUCKET_COUNT];
    while (*link && (*link)->id.value != id.value)
        link = &(*link)->next;
    return link;
}

static known_thread *find_or_add(cameo_thread_id id)
{
    known_thread **link = find(id);
    if (!*link && known_count < MOST_THREADS && (*link = calloc(1, sizeof **link))) {
        (*link)->id = id;
        known_count++;
    }
    return *link;
}

static void forget(known_thread **link)
{
    known_thread *thread = *link;
    *link = thread->next;
    free(thread->name);
    free(thread);
    known_count--;
}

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
    known_thread *thread = find_or_add(id);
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
    known_thread *thread = find_or_add(id);
    if (thread) {
        free(thread->name);
        thread->name = strdup(name);
    }
    write_event(TRACE_RENAME, os_thread, name, 0);
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

cameo_hr trace_thread_ended(cameo_scope *s, cameo_thread_id id)
{
    uint32_t os_thread = cameo_get_thread_info(s, id).value;
    pthread_mutex_lock(&lock);
    known_thread **link = find(id);
    write_event(TRACE_END, os_thread, *link ? (*link)->name : NULL, *link ? (*link)->start_ns : 0);
    if (*link)
        forget(link);
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

void trace_forget_threads(void)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < BUCKET_COUNT; i++)
        while (buckets[i])
            forget(&buckets[i]);
    pthread_mutex_unlock(&lock);
}
