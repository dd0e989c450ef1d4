// While ForceGC is in progress, the runtime walks the heap after every blocking collection. The
// first full one is taken, whoever caused it; a younger one leaves dead objects, and its walk is
// skipped. The runtime decides on the walk just after its events of statics, so clearing the
// keyword during those skips it.
#include "agent/snapshot/collection.h"

#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/eventpipe/providers.h"
#include "agent/snapshot/clone.h"
#include "agent/snapshot/dead_modules.h"
#include "agent/snapshot/ranges.h"
#include "agent/snapshot/statics.h"
#include "agent/snapshot/threads.h"
#include "util/memory_room.h"

#include <errno.h>
#include <pthread.h>

enum {
    MAX_CLONES = 3, // another thread may hold a lock at just that time
    OLDEST_GENERATION = 2,
    HISTORY_FLAGS_OFFSET = 24,
    HISTORY_IS_BACKGROUND = 1,
};

typedef enum {
    IDLE,
    WAITING,  // for a full collection
    SKIPPING, // a younger one's walk
    TAKING,
    RESUMING,
} stage;

static struct {
    _Atomic stage stage;
    collection *taken;
    _Atomic pthread_t thread;          // of the walk, while SKIPPING or TAKING
    atomic_bool is_forcing, is_hiding; // the second, of dead modules
    _Atomic uint64_t suspend_time;
    _Atomic uint64_t region_time;  // the last at which the program may have been in a no-GC region
    atomic_bool is_full;           // the collection that began last
    _Atomic uint64_t missed_pause; // of a full collection with no walk
    heap_sizes sizes;
    bool is_child, is_walking;
} now;

static bool advance(stage from, stage to)
{
    return atomic_compare_exchange_strong(&now.stage, &from, to);
}

static void switch_walk_off(void)
{
    if (now.taken->keywords)
        *now.taken->keywords &= ~HEAP_DUMP_KEYWORD;
}

static void switch_walk_on(void)
{
    if (now.taken->keywords)
        *now.taken->keywords |= HEAP_DUMP_KEYWORD;
}

void collection_start_watching(void)
{
    now.region_time = os_monotonic_time();
}

uint64_t collection_time_outside_region(void)
{
    if (runtime_data_is_in_no_gc_region())
        now.region_time = os_monotonic_time();
    uint64_t since = now.region_time;
    return os_monotonic_time() - since;
}

cameo_hr collection_force(cameo_scope *s, collection *it)
{
    now.taken = it;
    now.is_full = false;
    now.missed_pause = 0;
    now.stage = WAITING;
    now.is_forcing = true;
    cameo_hr hr = cameo_force_gc(s);
    now.is_forcing = false;
    while (now.is_hiding || (!advance(WAITING, IDLE) && now.stage != IDLE))
        os_sleep(OS_POLL_PERIOD);
    switch_walk_on();
    if (it->outcome == COLLECTION_MISSED)
        it->pause = now.missed_pause;
    return hr;
}

// Each no-GC region begins with a suspension, so even the shortest is seen here.
cameo_hr collection_on_suspending(cameo_scope *s, cameo_suspend_reason reason)
{
    (void)s;
    (void)reason;
    now.suspend_time = os_monotonic_time();
    if (runtime_data_is_in_no_gc_region())
        now.region_time = now.suspend_time;
    return CAMEO_OK;
}

cameo_hr collection_on_started(cameo_scope *s, int32_t generations, const cameo_bool32 *collected,
                               cameo_gc_reason reason)
{
    (void)reason;
    now.is_full =
        now.stage == WAITING && generations > OLDEST_GENERATION && collected[OLDEST_GENERATION];
    if (now.is_full)
        now.sizes = ranges_measure(s);
    return CAMEO_OK;
}

static void walk_here(collection *it)
{
    walk_begin(it->result, it->writer);
    stream_set_paused(!now.is_child);
    now.is_walking = true;
    it->outcome = COLLECTION_WALKED;
}

// False if the walk can still be done in this pause.
static bool walk_in_clone(collection *it)
{
    uint32_t sends = it->result->stream.sends;
    for (int i = 0; i < MAX_CLONES && !*it->must_stop; i++) {
        clone_outcome outcome = clone_start(it->result, it->socket);
        if (outcome == CLONE_IS_CHILD) {
            now.is_child = true;
            runtime_data_silence_other_profilers();
            walk_here(it);
            return true;
        }
        if (outcome == CLONE_FORBIDDEN) {
            it->why_in_pause = "the program's seccomp filter forbids ending a clone of the process";
            return false;
        }
        if (outcome == CLONE_IS_WALKING || sends != it->result->stream.sends) {
            it->outcome = outcome == CLONE_IS_WALKING ? COLLECTION_CLONED : COLLECTION_CLONE_FAILED;
            return true;
        }
    }
    it->why_in_pause = "the process could not be cloned";
    return false;
}

static void begin(cameo_scope *s, const cameo_event *event)
{
    collection *it = now.taken;
    it->pause_start = now.suspend_time;
    it->room = memory_room(it->group);
    it->needed = now.sizes.largest_with_references + COLLECTION_SPARE_ROOM;
    if (it->room < it->needed) {
        it->outcome = COLLECTION_REFUSED;
    } else {
        paused_threads_on_pause(s);
        statics_on_event(event);
        if (!it->why_in_pause)
            it->why_in_pause = clone_find_obstacle(now.sizes.total, it->room - it->needed);
        if (it->why_in_pause || !walk_in_clone(it))
            walk_here(it);
    }
    if (!now.is_walking)
        switch_walk_off();
}

static bool is_on_walking_thread(void)
{
    return pthread_equal(now.thread, pthread_self());
}

static void on_statics(cameo_scope *s, const cameo_event *event)
{
    bool is_full = now.is_full;
    if (advance(WAITING, is_full ? TAKING : SKIPPING)) {
        now.thread = pthread_self();
        if (is_full)
            begin(s, event);
        else
            switch_walk_off();
    } else if (now.stage == TAKING && is_on_walking_thread() && !now.is_child &&
               now.taken->outcome != COLLECTION_REFUSED) {
        statics_on_event(event);
    }
}

static void on_walk_event(const cameo_event *event)
{
    if (*now.taken->must_stop)
        now.taken->result->stream.error = ECANCELED;
    if (walk_on_event(event))
        return;
    if (now.is_child)
        clone_exit();
    switch_walk_off(); // the rest of the runtime's walk is then quicker
}

// It comes after the collection's work and before its walk. Each session sends a copy.
static void on_history(const cameo_event *event)
{
    cursor payload = cursor_over(event->payload.data, event->payload.size);
    cursor_skip(&payload, HISTORY_FLAGS_OFFSET);
    if (cursor_u32(&payload) & HISTORY_IS_BACKGROUND || atomic_exchange(&now.is_hiding, true))
        return;
    if (now.is_forcing && !dead_modules_hide())
        switch_walk_off();
}

cameo_hr collection_on_event(cameo_scope *s, const cameo_event *event)
{
    if (event->id == CLR_GC_GLOBAL_HEAP_HISTORY &&
        providers_on_event(s, event->provider) == PROVIDER_PUBLIC)
        on_history(event);
    bool is_of_statics = event->id == WALK_STATICS_EVENT;
    if (now.stage == IDLE ||
        (!is_of_statics && (event->id < WALK_ROOTS_EVENT || event->id > WALK_OBJECTS_EVENT)) ||
        providers_on_event(s, event->provider) != PROVIDER_PUBLIC)
        return CAMEO_OK;
    if (is_of_statics) {
        on_statics(s, event);
    } else if (is_on_walking_thread() && now.is_walking) {
        on_walk_event(event);
    }
    return CAMEO_OK;
}

// A background collection ends on its own thread, outside any pause.
cameo_hr collection_on_finished(cameo_scope *s)
{
    if (!now.is_child && now.is_hiding) {
        dead_modules_restore();
        now.is_hiding = false;
    }
    if (!is_on_walking_thread())
        return CAMEO_OK;
    now.thread = 0;
    if (now.is_walking)
        walk_end(s);
    if (now.is_child)
        clone_exit();
    now.is_walking = false;
    if (now.stage == SKIPPING) {
        switch_walk_on();
        now.stage = WAITING;
        return CAMEO_OK;
    }
    switch_walk_off(); // if this collection was another's, the forced one may still follow
    stream_set_paused(false);
    now.taken->ranges = ranges_copy(s);
    now.stage = RESUMING;
    return CAMEO_OK;
}

cameo_hr collection_on_resumed(cameo_scope *s)
{
    (void)s;
    if (advance(RESUMING, TAKING)) { // so that only one thread does this
        now.taken->pause = os_monotonic_time() - now.taken->pause_start;
        now.stage = IDLE;
    } else if (now.is_full) {
        now.missed_pause = os_monotonic_time() - now.suspend_time;
    }
    return CAMEO_OK;
}
