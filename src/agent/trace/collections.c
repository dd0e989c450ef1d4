// Garbage collections. They nest: blocking ones start and finish inside a background one, and the
// runtime does not say which one has finished. Calls the kit and log.h.
#include "agent/base/os.h"
#include "agent/trace/events.h"
#include "agent/trace/log.h"

#include <pthread.h>

enum {
    MAX_NESTED = 2,
    OLDEST_GENERATION = 2
};

typedef struct {
    uint64_t start_ns;
    trace_facts facts;
} collection;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static collection running[MAX_NESTED];
static size_t running_count;

cameo_hr trace_gc_started(cameo_scope *s, int32_t generations, const cameo_bool32 *collected,
                          cameo_gc_reason reason)
{
    (void)s;
    trace_facts facts = {.kind = TRACE_GC,
                         .action = TRACE_COLLECT,
                         .thread = os_thread_id(),
                         .gc_flags = reason == CAMEO_GC_INDUCED ? TRACE_GC_INDUCED : 0};
    for (int32_t i = 0; i < generations && i <= OLDEST_GENERATION; i++)
        if (collected[i])
            facts.generation = (uint8_t)i;

    pthread_mutex_lock(&lock);
    // Nothing contains a collection of the oldest generation.
    if (facts.generation == OLDEST_GENERATION || running_count == MAX_NESTED)
        running_count = 0;
    running[running_count++] = (collection){os_monotonic_time(), facts};
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

// A collection that is still running when the program resumes is a background one.
cameo_hr trace_runtime_resuming(cameo_scope *s)
{
    (void)s;
    pthread_mutex_lock(&lock);
    if (running_count > 0)
        running[0].facts.gc_flags |= TRACE_GC_BACKGROUND;
    pthread_mutex_unlock(&lock);
    return CAMEO_OK;
}

cameo_hr trace_gc_finished(cameo_scope *s)
{
    static const char *const names[] = {"gen0", "gen1", "gen2"};
    pthread_mutex_lock(&lock);
    collection done = running_count > 0 ? running[--running_count] : (collection){0};
    pthread_mutex_unlock(&lock);
    if (!done.start_ns) // it began before the attach
        return CAMEO_OK;

    done.facts.duration_ns = os_monotonic_time() - done.start_ns;
    cameo_generation_range_list ranges = cameo_get_generation_bounds(s).value;
    for (size_t i = 0; i < ranges.count; i++)
        done.facts.heap_bytes += ranges.items[i].length;
    trace_log_write((trace_event){done.facts, .name = names[done.facts.generation]});
    return CAMEO_OK;
}

void trace_forget_collections(void)
{
    running_count = 0;
}
