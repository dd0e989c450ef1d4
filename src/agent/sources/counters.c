// The `counters` event, which every recording has: figures of the process, once a second and at
// each end of a recording or a segment. counters/ takes them.
#include "agent/base/os.h"
#include "agent/counters/collections.h"
#include "agent/counters/process.h"
#include "agent/heap/epoch.h"
#include "agent/heap/thread_pool.h"
#include "agent/sources/source.h"

// A reading waits this long for a collection to end, or after a launch for there to be a heap.
#define MAX_DELAY (250 * OS_MILLISECOND)

typedef enum {
    PART_MEMORY,
    PART_POOL,
    PART_DESCRIPTORS,
    PART_LIMITS,
    PART_COUNT
} costly_part;

typedef struct {
    uint64_t next_time; // 0 until the first levels have been read
    uint64_t time;
    counter_reading last;
    counter_budget budgets[PART_COUNT];
    gc_range heap;
    thread_pool_reader pool;
    counter_limits limits;
} counters_state;

static counters_state *state;

static void read_pool(cameo_scope *s, counter_reading *reading)
{
    thread_pool_state pool = thread_pool_read(s, &state->pool);
    if (pool.threads != THREAD_POOL_UNKNOWN) {
        counter_set(reading, RECORDING_COUNTER_POOL_THREADS, (uint64_t)pool.threads);
        counter_set(reading, RECORDING_COUNTER_POOL_BUSY, (uint64_t)pool.busy);
    }
    if (pool.queued != THREAD_POOL_UNKNOWN)
        counter_set(reading, RECORDING_COUNTER_POOL_QUEUE, (uint64_t)pool.queued);
}

static void read_part(cameo_scope *s, costly_part part, counter_reading *reading)
{
    if (part == PART_MEMORY && gc_range_find(s, &state->heap))
        counters_read_memory_parts(reading, &state->heap);
    else if (part == PART_POOL)
        read_pool(s, reading);
    else if (part == PART_DESCRIPTORS)
        counters_read_descriptors(reading);
    else if (part == PART_LIMITS)
        counters_read_limits(reading, &state->limits);
}

// The summary compares the memory at the end with that at the start.
static void read_levels(cameo_scope *s, bool is_last)
{
    counter_reading *reading = &state->last;
    uint64_t start = os_own_cpu_time();
    collections_read_heap_size(s, reading);
    for (costly_part part = 0; part < PART_COUNT; part++) {
        counter_budget *budget = &state->budgets[part];
        if (!counter_budget_allows(budget, state->time) && !(is_last && part == PART_MEMORY))
            continue;
        uint64_t before = os_own_cpu_time();
        read_part(s, part, reading);
        counter_budget_spend(budget, state->time, os_own_cpu_time() - before);
    }
    if (!(reading->known >> RECORDING_COUNTER_RESIDENT & 1))
        counters_read_status(reading);
    counter_set(reading, RECORDING_COUNTER_COST, os_own_cpu_time() - start);
}

static void begin_reading(void)
{
    state->time = samples_now();
    state->last = (counter_reading){0};
}

static void read_totals(void)
{
    counter_set(&state->last, RECORDING_COUNTER_CPU_TIME, os_process_cpu_time());
    collections_read_totals(&state->last);
}

static void write_reading(const source_context *context)
{
    for (uint32_t kind = 0; kind < RECORDING_COUNTER_COUNT; kind++) {
        if (state->last.known >> kind & 1)
            recording_write(context->writer,
                            &(recording_counter){state->time, kind, state->last.values[kind]});
    }
}

static void take_reading(const source_context *context, bool is_last)
{
    begin_reading();
    read_totals();
    read_levels(context->scope, is_last);
    write_reading(context);
}

// The program may be waiting for this, so the levels are left to the first tick.
static void start(const source_context *context, void *memory)
{
    state = memory;
    state->heap.is_unusable = context->runtime_major < 7; // its GC has no regions
    collections_reset(context->has_gc_callbacks);
    recording_write(context->writer,
                    &(recording_source){.event = RECORDING_EVENT_COUNTERS, .period = OS_SECOND});
    begin_reading();
    read_totals();
    write_reading(context);
}

static void tick(const source_context *context)
{
    uint64_t now = samples_now();
    if (now < state->next_time || (heap_epoch() % 2 && now < state->next_time + MAX_DELAY))
        return;
    if (state->next_time) {
        take_reading(context, false);
    } else if (gc_range_find(context->scope, &state->heap) || state->heap.is_unusable ||
               now >= MAX_DELAY) {
        begin_reading();
        read_levels(context->scope, false);
        write_reading(context);
    } else {
        return;
    }
    state->next_time = (now + OS_SECOND / 2) / OS_SECOND * OS_SECOND + OS_SECOND;
}

static void end_segment(const source_context *context)
{
    take_reading(context, false);
}

static void finish(const source_context *context)
{
    take_reading(context, true);
}

const agent_source counters_source = {
    .mask = CAMEO_MONITOR_SUSPENDS,
    .high_mask = CAMEO_HIGH_BASIC_GC,
    .state_size = sizeof *state,
    .start = start,
    .tick = tick,
    .end_segment = end_segment,
    .begin_segment = write_reading, // again, so that nothing falls between two segments
    .finish = finish,
    .on_suspending = collections_on_suspending,
    .on_resuming = collections_on_resuming,
    .on_collection = collections_on_started,
    .on_collected = collections_on_finished,
};
