// Filters the trace's events, writes them to the ring, and times loads and compilations.
#include "agent/trace/log.h"

#include "agent/base/os.h"
#include "util/hash_table.h"
#include "util/pattern.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// Loads nest, and one that fails may never finish. So the start times are kept in a small cache, in
// which a new one takes the place of the oldest in its set; they use no thread-local storage, of
// which a library loaded late has little.
enum {
    STOPWATCH_SETS = 128,
    STOPWATCH_WAYS = 8
};

typedef struct {
    uint64_t key, start_ns;
} stopwatch;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

// Static, because callbacks go on after the trace has stopped.
static struct {
    trace_ring ring;
    stopwatch stopwatches[STOPWATCH_SETS][STOPWATCH_WAYS];
    // Constant while callbacks run.
    uint64_t origin_ns;
    unsigned long kinds;
    char *include, *exclude;
} state;

static bool copy_setting(const agent_settings *settings, const char *name, char **copy)
{
    const char *value = agent_setting(settings, name);
    *copy = value ? strdup(value) : NULL;
    return *copy || !value;
}

bool trace_log_open(int file, const agent_settings *settings)
{
    const char *chosen = agent_setting(settings, TRACE_KINDS_SETTING);
    state.kinds = chosen ? strtoul(chosen, NULL, 10) : 0;
    state.origin_ns = os_monotonic_time();
    memset(state.stopwatches, 0, sizeof state.stopwatches);
    return copy_setting(settings, TRACE_INCLUDE_SETTING, &state.include) &&
           copy_setting(settings, TRACE_EXCLUDE_SETTING, &state.exclude) &&
           trace_ring_map(&state.ring, file);
}

void trace_log_close(void)
{
    pthread_mutex_lock(&lock);
    if (state.ring.shared)
        trace_ring_close(&state.ring);
    trace_ring_unmap(&state.ring);
    pthread_mutex_unlock(&lock);
}

void trace_log_free(void)
{
    trace_log_close();
    free(state.include);
    free(state.exclude);
    state.include = state.exclude = NULL;
}

bool trace_log_is_abandoned(void)
{
    pthread_mutex_lock(&lock);
    bool abandoned = !state.ring.shared || trace_ring_is_closed(&state.ring);
    pthread_mutex_unlock(&lock);
    return abandoned;
}

bool trace_log_wants_kind(trace_kind kind)
{
    return state.kinds >> kind & 1;
}

bool trace_log_wants_name(const char *name)
{
    return (!state.include || pattern_matches(state.include, name)) &&
           !(state.exclude && pattern_matches(state.exclude, name));
}

void trace_log_write(trace_event event)
{
    if (!trace_log_wants_kind(event.facts.kind) || !trace_log_wants_name(event.name))
        return;
    if (!event.facts.thread)
        event.facts.thread = os_thread_id();
    pthread_mutex_lock(&lock);
    event.facts.time_ns =
        os_monotonic_time() - state.origin_ns; // under the lock, so times never go back
    if (state.ring.shared)
        trace_ring_write(&state.ring, &event);
    pthread_mutex_unlock(&lock);
}

static uint64_t stopwatch_key(trace_kind kind, uintptr_t id)
{
    return hash_mix(id + kind) ^ (uintptr_t)pthread_self();
}

static stopwatch *set_of(uint64_t key)
{
    return state.stopwatches[hash_mix(key) % STOPWATCH_SETS];
}

void trace_log_begin(trace_kind kind, uintptr_t id)
{
    uint64_t key = stopwatch_key(kind, id);
    pthread_mutex_lock(&lock);
    stopwatch *set = set_of(key), *chosen = set;
    for (stopwatch *way = set; way < set + STOPWATCH_WAYS && chosen->key != key; way++)
        if (way->key == key || way->start_ns < chosen->start_ns)
            chosen = way;
    *chosen = (stopwatch){key, os_monotonic_time()};
    pthread_mutex_unlock(&lock);
}

uint64_t trace_log_end(trace_kind kind, uintptr_t id)
{
    uint64_t key = stopwatch_key(kind, id), now = os_monotonic_time(), elapsed = 0;
    pthread_mutex_lock(&lock);
    stopwatch *set = set_of(key);
    for (stopwatch *way = set; way < set + STOPWATCH_WAYS; way++) {
        if (way->key == key) {
            elapsed = now - way->start_ns;
            *way = (stopwatch){0};
        }
    }
    pthread_mutex_unlock(&lock);
    return elapsed;
}
