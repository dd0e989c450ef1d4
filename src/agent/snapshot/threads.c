// Keeps a copy of the runtime's list of threads, and the ids of those that have ended since.
#include "agent/snapshot/threads.h"

#include "util/hash_map.h"

#include <pthread.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static bool is_watching, has_missed_end;
static hash_map ended;
static paused_thread_list threads;

static void watch(bool is_on)
{
    pthread_mutex_lock(&mutex);
    hash_map_clear(&ended);
    is_watching = is_on;
    has_missed_end = false;
    pthread_mutex_unlock(&mutex);
}

void paused_threads_list(cameo_scope *s)
{
    watch(true);
    cameo_thread_id_list ids = cameo_enum_threads(s).value;
    free(threads.items);
    threads.items = calloc(ids.count + 1, sizeof *threads.items);
    for (threads.count = 0; threads.items && threads.count < ids.count; threads.count++)
        threads.items[threads.count].id = ids.items[threads.count];
}

void paused_threads_on_destroyed(cameo_thread_id id)
{
    pthread_mutex_lock(&mutex);
    if (is_watching)
        has_missed_end |= !hash_map_set(&ended, id.value, true);
    pthread_mutex_unlock(&mutex);
}

void paused_threads_on_pause(cameo_scope *s)
{
    size_t kept = 0;
    pthread_mutex_lock(&mutex);
    for (size_t i = 0; i < threads.count && !has_missed_end; i++) {
        cameo_thread_id id = threads.items[i].id;
        if (!hash_map_get(&ended, id.value))
            threads.items[kept++] = (paused_thread){id, cameo_get_thread_info(s, id).value};
    }
    pthread_mutex_unlock(&mutex);
    threads.count = kept;
}

paused_thread_list paused_threads(void)
{
    return threads;
}

void paused_threads_free(void)
{
    watch(false);
    free(threads.items);
    threads = (paused_thread_list){0};
}
