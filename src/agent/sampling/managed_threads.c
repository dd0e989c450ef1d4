// Adds managed threads to the registry, and names them. A thread is usually named before it starts,
// when it has no OS id yet, so the name is kept here until then.
#include "agent/sampling/managed_threads.h"

#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/host/helper_thread.h"
#include "agent/host/known_threads.h"
#include "agent/requests/request_labels.h"
#include "agent/sampling/signals.h"

#include <pthread.h>

static known_threads unstarted;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // taken before the registry's
static uint64_t destroyed_count;
static cameo_thread_id identified; // for identify

static void identify(agent_thread *thread)
{
    thread->managed.handle = 0;
    thread->managed.id = identified.value;
}

// Under the lock.
static void set_managed_id(uint32_t tid, cameo_thread_id thread)
{
    identified = thread;
    threads_visit_one(tid, identify);
}

// The list waits for any collection, so it cannot be taken under the lock; but an id in it may be
// used only if its thread has not been destroyed since.
static void identify_listed(cameo_scope *s, void *unused)
{
    enum {
        ATTEMPTS = 100
    };
    (void)unused;
    bool is_done = false;
    for (int i = 0; i < ATTEMPTS && !is_done; i++) {
        pthread_mutex_lock(&lock);
        uint64_t before = destroyed_count;
        pthread_mutex_unlock(&lock);
        cameo_thread_id_list threads = cameo_enum_threads(s).value;
        if (!gate_enter())
            return;
        pthread_mutex_lock(&lock);
        is_done = destroyed_count == before;
        for (size_t k = 0; is_done && k < threads.count; k++)
            set_managed_id(cameo_get_thread_info(s, threads.items[k]).value, threads.items[k]);
        pthread_mutex_unlock(&lock);
        request_labels_improve();
        gate_leave();
    }
}

void managed_threads_identify_old(void)
{
    if (helper_thread_start(identify_listed, NULL))
        helper_thread_wait(10 * OS_MILLISECOND);
}

cameo_hr managed_thread_started(cameo_scope *s, cameo_thread_id thread, uint32_t tid)
{
    (void)s;
    if (!gate_enter())
        return CAMEO_OK;
    signals_prepare_thread();
    if (tid == os_thread_id())
        threads_add_current();
    pthread_mutex_lock(&lock);
    set_managed_id(tid, thread);
    const known_thread *found = known_threads_find(&unstarted, thread);
    if (found && found->name && found->name[0])
        threads_rename(tid, found->name);
    known_threads_forget(&unstarted, thread);
    pthread_mutex_unlock(&lock);
    gate_leave();
    return CAMEO_OK;
}

cameo_hr managed_thread_named(cameo_scope *s, cameo_thread_id thread, const char *name)
{
    if (!gate_enter())
        return CAMEO_OK;
    uint32_t tid = cameo_get_thread_info(s, thread).value;
    if (threads_find(tid)) {
        threads_rename(tid, name);
    } else {
        pthread_mutex_lock(&lock);
        known_threads_name(&unstarted, thread, name);
        pthread_mutex_unlock(&lock);
    }
    gate_leave();
    return CAMEO_OK;
}

cameo_hr managed_thread_destroyed(cameo_scope *s, cameo_thread_id thread)
{
    (void)s;
    pthread_mutex_lock(&lock);
    destroyed_count++;
    known_threads_forget(&unstarted, thread);
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

void managed_threads_clear(void)
{
    pthread_mutex_lock(&lock);
    known_threads_clear(&unstarted);
    pthread_mutex_unlock(&lock);
}
