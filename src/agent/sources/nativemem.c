// The `nativemem` event: native memory that was allocated in the recording and is not yet freed.
// The hooks of nativemem/ submit samples; here they are tracked, and written as snapshots.
#include "agent/base/os.h"
#include "agent/nativemem/allocators.h"
#include "agent/nativemem/blocks.h"
#include "agent/nativemem/mapped_memory.h"
#include "agent/nativemem/origin.h"
#include "agent/nativemem/sampler.h"
#include "agent/sampling/sample_writing.h"
#include "agent/sources/tracked.h"

#include <stdio.h>

enum {
    SNAPSHOT_SHARE = 100 // snapshots take at most this part of the worker's time
};

// A site's period grows if it allocates and frees without pause. One of its blocks that a snapshot
// finds in use would then look like a great leak, so such a sample counts in full only at this age.
#define MIN_AGE (100 * OS_MILLISECOND)

// A block's key has no `start`. A mapping's `flag` says that it is a reservation.
typedef struct {
    bool has_lost_hooks;
    uint64_t last_tick, now;
    uint64_t all_of_age; // when every such sample has MIN_AGE
    mapped_ranges mappings;
    tracked_set held;
} nativemem_state;

static nativemem_state *state;

static const recording_source description = {.event = RECORDING_EVENT_NATIVEMEM,
                                             .period = SAMPLER_PERIOD};

static mapping_change mapping_of(tracked_key key)
{
    return (mapping_change){key.start, key.start + key.size, key.id};
}

static bool is_held(cameo_scope *s, tracked_key key)
{
    (void)s;
    if (!key.start)
        return blocks_has(key.id);
    return mapping_log_is_pending(key.id) ||
           mapped_ranges_next_part(&state->mappings, mapping_of(key), NULL);
}

static void release(cameo_scope *s, tracked_key key)
{
    (void)s;
    if (key.start)
        mapped_ranges_remove(&state->mappings, mapping_of(key));
    else
        blocks_remove(key.id);
}

static uint64_t least_bytes(tracked_key key)
{
    return key.size > SAMPLER_PERIOD ? key.size : SAMPLER_PERIOD;
}

static uint64_t measure(const tracked_sample *t)
{
    uint64_t bytes = t->allocated_at + MIN_AGE > state->now ? least_bytes(t->key) : t->bytes;
    if (!t->key.start)
        return bytes;
    uint64_t left = mapped_memory_size(&state->mappings, mapping_of(t->key), t->key.flag);
    return (uint64_t)((double)left * ((double)bytes / (double)t->key.size));
}

static const tracked_rules rules = {is_held, release, measure};

static void write_sample(const source_context *context, const recording_sample *sample,
                         cameo_bytes data)
{
    const allocation *made = (const void *)data.data;
    tracked_key key = {made->id, made->kind == ALLOCATION_BLOCK ? 0 : made->start, made->size,
                       made->kind == ALLOCATION_RESERVATION};
    if (key.start)
        mapped_memory_update(&state->mappings);
    if (!is_held(context->scope, key))
        return;
    size_t count;
    const code_frame *frames = samples_frames_of(data, &count);
    allocation_origin origin = origin_find(made, frames, count);
    if (origin == ORIGIN_LEFT_OUT || state->has_lost_hooks) {
        release(context->scope, key);
        return;
    }
    char leaf[32];
    (void)snprintf(leaf, sizeof leaf, "[%s]",
                   origin == ORIGIN_RUNTIME ? "runtime's own" : made->function);
    recording_sample named = *sample;
    named.leaf = recording_intern_string(context->writer, leaf);
    if (sample->value > least_bytes(key) || state->held.min_bytes)
        state->all_of_age = samples_now() + MIN_AGE;
    tracked_add(&state->held, context->scope, &named, key);
}

static void check_hooks(const source_context *context)
{
    if (state->has_lost_hooks || allocators_are_hooked())
        return;
    state->has_lost_hooks = true;
    allocators_unhook();
    source_note(context, RECORDING_EVENT_NATIVEMEM,
                "nativemem ends at %.1f s, when another tool changed the allocator's code",
                (double)samples_now() / OS_SECOND);
}

// Without the hooks, freed memory would be in it.
static void write_snapshot(const source_context *context)
{
    check_hooks(context);
    if (state->has_lost_hooks)
        return;
    uint64_t began = os_own_cpu_time();
    state->now = samples_now();
    mapped_memory_update(&state->mappings);
    mapped_memory_survey(&state->mappings);
    tracked_write_snapshot(&state->held, context, description, 0);
    state->held.next_snapshot += (os_own_cpu_time() - began) * SNAPSHOT_SHARE;
}

static void tick(const source_context *context)
{
    uint64_t now = samples_now();
    sampler_tick(now - state->last_tick);
    capture_tick(now - state->last_tick);
    state->last_tick = now;
    check_hooks(context);
    mapped_memory_update(&state->mappings);
    if (now >= state->held.next_snapshot)
        write_snapshot(context);
}

static void begin_segment(const source_context *context)
{
    tracked_begin_segment(&state->held, context->writer);
}

// Nothing is sampled until the gate opens, so the order in which the hooks go in does not matter.
static bool acquire(const source_context *context, agent_error *error)
{
    (void)context;
    if (!capture_start())
        return agent_fail(error, ARENA_NO_MEMORY);
    blocks_clear();
    mapping_log_skip_all();
    if (allocators_hook(error))
        return true;
    capture_stop();
    return false;
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    state->held.rules = &rules;
    sampler_reset();
    origin_start();
    recording_write(context->writer, &description);
    if (context->attached)
        source_note(context, RECORDING_EVENT_NATIVEMEM,
                    "nativemem has only what was allocated during the recording");
    if (*allocators_unhooked_names())
        source_note(context, RECORDING_EVENT_NATIVEMEM,
                    "nativemem may miss calls that it could not safely hook: %s",
                    allocators_unhooked_names());
}

static void stop(const source_context *context)
{
    capture_stop();
    uint64_t now = samples_now();
    if (now < state->all_of_age)
        os_sleep(state->all_of_age - now);
    write_snapshot(context);
    allocators_unhook();
    blocks_clear();
}

const agent_source nativemem_source = {
    .state_size = sizeof *state,
    .check = allocators_prepare,
    .acquire = acquire,
    .start = start,
    .tick = tick,
    .end_segment = write_snapshot,
    .begin_segment = begin_segment,
    .stop = stop,
    .write = write_sample,
};
