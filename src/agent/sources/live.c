// The `live` event: what is still held, and who allocated it. Tracks the objects of allocation
// samples by weak handles, and after collections writes snapshots of those that have survived one.
// All but live_create_handle and live_destroy_handle runs on the worker.
#include "agent/sources/live.h"

#include "agent/base/os.h"
#include "agent/sources/rate_limit.h"

#include <stdlib.h>

enum {
    MAX_OBJECTS = 32768,
    OLDEST_GENERATION = 2,
    MEGABYTE = 1000 * 1000,
    FIRST_MIN_BYTES = 128 * 1024,
    MAX_SNAPSHOTS_PER_DOUBLING = 200, // of the recording's length
};

#define MIN_INTERVAL (200 * OS_MILLISECOND)
#define INTERVAL_PER_ROW OS_MILLISECOND
#define INTERVAL_PER_OBJECT (20 * OS_MICROSECOND)

typedef struct {
    live_object object;
    uint64_t allocated_at, bytes, count;
    uint32_t tid, stack, leaf, labels;
} tracked_object;

typedef struct {
    size_t count;
    uint64_t min_bytes;                  // the fewest bytes that an object may stand for
    uint64_t collected, fully_collected; // when the last such collection began
    uint64_t heap_size, next_snapshot, segment_start;
    bool has_collection, has_new_collection;
    tracked_object objects[MAX_OBJECTS];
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

// Keeps an object of under `min_bytes` with a chance in proportion to its bytes, to stand for those
// that are not.
static bool downsample(tracked_object *t)
{
    if (t->bytes >= state->min_bytes)
        return true;
    if (!rate_limit_divide(t->bytes, state->min_bytes))
        return false;
    t->count = (uint64_t)((double)t->count * (double)state->min_bytes / (double)t->bytes);
    t->bytes = state->min_bytes;
    return true;
}

static void prune(cameo_scope *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++) {
        tracked_object *t = &state->objects[i];
        if (cameo_get_object_id_from_handle(s, t->object.handle).value.value && downsample(t))
            state->objects[kept++] = *t;
        else
            live_destroy_handle(s, t->object);
    }
    state->count = kept;
}

static void make_room(cameo_scope *s)
{
    for (prune(s); state->count > MAX_OBJECTS - MAX_OBJECTS / 8; prune(s))
        state->min_bytes = state->min_bytes ? 2 * state->min_bytes : FIRST_MIN_BYTES;
}

void live_track(const source_context *context, const recording_sample *sample, live_object object)
{
    if (!object.handle.value)
        return;
    if (state->count == MAX_OBJECTS)
        make_room(context->scope);
    tracked_object t = {object,      sample->time,  sample->value, sample->count,
                        sample->tid, sample->stack, sample->leaf,  sample->labels};
    if (downsample(&t))
        state->objects[state->count++] = t;
    else
        live_destroy_handle(context->scope, object);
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

static bool has_survived(const tracked_object *t)
{
    return t->allocated_at < (t->object.is_small ? state->collected : state->fully_collected);
}

static int by_origin(const void *left, const void *right)
{
    const tracked_object *a = left, *b = right;
    if (a->stack != b->stack)
        return a->stack < b->stack ? -1 : 1;
    if (a->leaf != b->leaf)
        return a->leaf < b->leaf ? -1 : 1;
    if (a->labels != b->labels)
        return a->labels < b->labels ? -1 : 1;
    return (a->tid > b->tid) - (a->tid < b->tid);
}

// One sample for each stack, type and set of labels. Returns how many.
static size_t write_rows(recording_writer *writer, uint64_t now)
{
    qsort(state->objects, state->count, sizeof *state->objects, by_origin);
    size_t rows = 0;
    for (const tracked_object *t = state->objects, *end = t + state->count; t < end;) {
        recording_sample row = {.event = RECORDING_EVENT_LIVE,
                                .time = now,
                                .tid = t->tid,
                                .stack = t->stack,
                                .leaf = t->leaf,
                                .labels = t->labels};
        for (const tracked_object *first = t; t < end && by_origin(first, t) == 0; t++) {
            row.value += has_survived(t) ? t->bytes : 0;
            row.count += has_survived(t) ? t->count : 0;
        }
        if (row.value) {
            recording_write(writer, &row);
            rows++;
        }
    }
    return rows;
}

void live_describe(const source_context *context, recording_source how)
{
    sampling = how;
    sampling.event = RECORDING_EVENT_LIVE;
    recording_write(context->writer, &sampling);
}

// A row is a sum of samples, so only the period can tell `diff` that they were downsampled, and are
// noisier. It is their mean size, weighted by size, less those that are one whole object.
static void write_period(recording_writer *writer)
{
    double sum = 0, squares = 0;
    for (const tracked_object *t = state->objects; t < state->objects + state->count; t++) {
        double bytes = has_survived(t) && t->count > 1 ? (double)t->bytes : 0;
        sum += bytes;
        squares += bytes * bytes;
    }
    recording_source source = sampling;
    if (squares > sum * (double)source.period)
        source.period = (uint64_t)(squares / sum);
    recording_write(writer, &source);
}

static void write_snapshot(const source_context *context)
{
    uint64_t now = samples_now();
    prune(context->scope);
    write_period(context->writer);
    size_t rows = write_rows(context->writer, now);
    recording_write(context->writer,
                    &(recording_snapshot){now, state->heap_size, RECORDING_EVENT_LIVE});
    state->has_new_collection = false;
    state->next_snapshot = now + MIN_INTERVAL + rows * INTERVAL_PER_ROW +
                           state->count * INTERVAL_PER_OBJECT +
                           (now - state->segment_start) / MAX_SNAPSHOTS_PER_DOUBLING;
}

static void tick(const source_context *context)
{
    if (state->has_new_collection && samples_now() >= state->next_snapshot)
        write_snapshot(context);
}

static void end_segment(const source_context *context)
{
    if (state->has_collection)
        write_snapshot(context);
}

static void begin_segment(const source_context *context)
{
    state->segment_start = state->next_snapshot = samples_now();
    qsort(state->objects, state->count, sizeof *state->objects, by_origin);
    tracked_object before = {0};
    for (tracked_object *t = state->objects; t < state->objects + state->count; t++) {
        if (t->leaf != before.leaf)
            recording_carry_id(context->writer, RECORDING_STRING, t->leaf);
        if (t->labels != before.labels)
            recording_carry_id(context->writer, RECORDING_STRING, t->labels);
        bool is_carried = t > state->objects && t->stack == before.stack;
        before = *t;
        t->stack = is_carried ? t[-1].stack : recording_carry_stack(context->writer, t->stack);
    }
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    source_note(context, RECORDING_EVENT_LIVE,
                "live leaves out what was allocated after the last collection, since only a "
                "collection tells it from garbage");
}

static void note_what_is_left_out(const source_context *context)
{
    uint64_t live = 0, left_out = 0;
    for (const tracked_object *t = state->objects; t < state->objects + state->count; t++)
        *(has_survived(t) ? &live : &left_out) += t->bytes;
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
    for (size_t i = 0; i < state->count; i++)
        live_destroy_handle(context->scope, state->objects[i].object);
}

const agent_source live_source = {
    .state_size = sizeof *state,
    .start = start,
    .tick = tick,
    .end_segment = end_segment,
    .begin_segment = begin_segment,
    .stop = stop,
};
