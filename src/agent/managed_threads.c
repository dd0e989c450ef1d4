// managed_threads.h. A thread is usually named before it starts, when it has no OS id yet, so the
// name waits here. If too many wait at once, some threads go by the OS's shorter name instead.
#include "agent/managed_threads.h"

#include "agent/os.h"
#include "agent/threads.h"

#include <pthread.h>
#include <stdio.h>

enum {
    WAITING_BITS = 9
};

typedef struct {
    cameo_thread_id thread;
    char name[THREAD_NAME_SIZE];
} waiting_name;

static waiting_name waiting[1 << WAITING_BITS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static waiting_name *place_of(cameo_thread_id thread)
{
    return &waiting[thread.value * UINT64_C(0x9E3779B97F4A7C15) >> (64 - WAITING_BITS)];
}

static waiting_name take_name(cameo_thread_id thread)
{
    waiting_name found = {0}, *place = place_of(thread);
    pthread_mutex_lock(&lock);
    if (place->thread.value == thread.value) {
        found = *place;
        place->thread.value = 0;
    }
    pthread_mutex_unlock(&lock);
    return found;
}

void managed_thread_started(cameo_thread_id thread, uint32_t tid)
{
    if (tid == os_thread_id())
        threads_add_current();
    waiting_name found = take_name(thread);
    if (found.name[0])
        threads_rename(tid, found.name);
}

void managed_thread_named(cameo_scope *s, cameo_thread_id thread, const char *name)
{
    uint32_t tid = cameo_get_thread_info(s, thread).value;
    if (threads_find(tid)) {
        threads_rename(tid, name);
        return;
    }
    waiting_name *place = place_of(thread);
    pthread_mutex_lock(&lock);
    place->thread = thread;
    (void)snprintf(place->name, sizeof place->name, "%s", name);
    pthread_mutex_unlock(&lock);
}

void managed_thread_destroyed(cameo_thread_id thread)
{
    take_name(thread);
}
