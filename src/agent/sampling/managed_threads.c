// Adds managed threads to the registry, and names them. A thread is usually named before it starts,
// when it has no OS id yet, so the name is kept here until then.
#include "agent/sampling/managed_threads.h"

#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/host/known_threads.h"
#include "agent/sampling/signals.h"

#include <pthread.h>

static known_threads unstarted;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // taken before the registry's

cameo_hr managed_thread_started(cameo_scope *s, cameo_thread_id thread, uint32_t tid)
{
    (void)s;
    if (!gate_enter())
        return CAMEO_OK;
    signals_prepare_thread();
    if (tid == os_thread_id())
        threads_add_current();
    pthread_mutex_lock(&lock);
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
