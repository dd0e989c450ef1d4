// The `live` event: what is still held, and who allocated it. Tracks the objects of allocation
// samples by weak handles, and after collections writes snapshots of those that have survived one.
// All but live_create_handle and live_destroy_handle runs on the worker.
#include "agent/sources/live.h"

#include "agent/base/os.h"
#include "agent/sources/tracked.h"

enum {
    OLDEST_GENERATION = 2,
    MEGABYTE = 1000 * 1000,
};

// A key's `id` is the handle, and its `flag` is `is_small`.
typedef struct {
    uint64_t collected, fully_collected; // when the last such collection began
    uint64_t heap_size;
    bool has_collection, has_new_collection;
    tracked_set objects;
} live_state;

static live_state *state;

static recording_source sampling; // given before `live` starts, so not in the above

live_object live_create_handle(cameo_scope *s, uintptr_t address, bool is_small)
{
    cameo_object_handle_result made =
        cameo_create_handle(s, (cameo_object_id){address}, CAMEO_HANDLE_TYPE_WEAK);
    if (cameo_failed(made.hr))
        samples_count_loss(RECORDING_EVENT_LIVE, LOSS_NO_HANDLE, 1);
    return (live_object){made.value, is_small};
}

void live_destroy_handle(cameo_scope *s, live_object object)
{
    if (object.handle.value)
        cameo_hr_ignore(cameo_destroy_handle(s, object.handle)); // a weak one holds nothing
}

void live_track(const source_context *context, const recording_sample *sample, live_object object)
{
    if (object.handle.value)
        tracked_add(&state->objects, context->scope, sample,
                    (tracked_key){object.handle.value, .flag = object.is_small});
}

void live_after_collection(const recording_span *collection)
{
    if (collection->start > state->collected)
        state->collected = collection->start;
    if (collection->generation == OLDEST_GENERATION && collection->start > state->fully_collected)
        state->fully_collected = collection->start;
    state->heap_size = collection->heap_after;
    state->has_collection = state->has_new_collection = true;
}

static bool is_held(cameo_scope *s, tracked_key key)
{
    return cameo_get_object_id_from_handle(s, (cameo_object_handle){key.id}).value.value != 0;
}

static void release(cameo_scope *s, tracked_key key)
{
    live_destroy_handle(s, (live_object){.handle = {key.id}});
}

static uint64_t surviving_bytes(const tracked_sample *t)
{
    uint64_t examined = t->key.flag ? state->collected : state->fully_collected;
    return t->allocated_at < examined ? t->bytes : 0;
}

static const tracked_rules rules = {is_held, release, surviving_bytes};

void live_describe(const source_context *context, recording_source how)
{
    sampling = how;
    sampling.event = RECORDING_EVENT_LIVE;
    recording_write(context->writer, &sampling);
}

static void write_snapshot(const source_context *context)
{
    tracked_write_snapshot(&state->objects, context, sampling, state->heap_size);
    state->has_new_collection = false;
}

static void tick(const source_context *context)
{
    if (state->has_new_collection && samples_now() >= state->objects.next_snapshot)
        write_snapshot(context);
}

static void end_segment(const source_context *context)
{
    if (state->has_collection)
        write_snapshot(context);
}

static void begin_segment(const source_context *context)
{
    tracked_begin_segment(&state->objects, context->writer);
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    state->objects.rules = &rules;
    source_note(context, RECORDING_EVENT_LIVE,
                "live leaves out what was allocated after the last collection, since only a "
                "collection tells it from garbage");
}

static void note_what_is_left_out(const source_context *context)
{
    uint64_t live = 0, left_out = 0;
    for (size_t i = 0; i < state->objects.count; i++) {
        const tracked_sample *t = &state->objects.samples[i];
        *(t->shown ? &live : &left_out) += t->bytes;
    }
    if (left_out >= MEGABYTE && left_out > live / 10)
        source_note(context, RECORDING_EVENT_LIVE,
                    "the last collection began %.1f s before the end, and none has looked at "
                    "%.0f MB of what was allocated: record for longer",
                    (double)(samples_now() - state->collected) / OS_SECOND,
                    (double)left_out / MEGABYTE);
}

static void stop(const source_context *context)
{
    if (state->has_collection) {
        write_snapshot(context);
        note_what_is_left_out(context);
    } else {
        source_note(context, RECORDING_EVENT_LIVE,
                    "no collection ran, so nothing is known to be live: record for longer");
    }
    tracked_release_all(&state->objects, context->scope);
}

const agent_source live_source = {
    .state_size = sizeof *state,
    .start = start,
    .tick = tick,
    .end_segment = end_segment,
    .begin_segment = begin_segment,
    .stop = stop,
};
