// The `live` event: what is still held, and who allocated it. Follows the objects of allocation
// samples by weak handles, and after collections writes snapshots of those that have survived one.
// All but live_hold and live_release runs on the worker.
#include "agent/sources/live.h"

#include "agent/base/os.h"
#include "agent/sources/rate_limit.h"
#include "util/pages.h"

#include <stdlib.h>
#include <string.h>

enum {

    MAX_OBJECTS = 32768,
    OLDEST_GENERATION = 2,
    MEGABYTE = 1000 * 1000,
    FIRST_FLOOR = 128 * 1024,
    MAX_SNAPSHOTS_PER_DOUBLING = 200, // of the recording's length
};

#define LEAST_INTERVAL (200 * OS_MILLISECOND)
#define INTERVAL_PER_ROW OS_MILLISECOND
#define INTERVAL_PER_OBJECT (20 * OS_MICROSECOND)

typedef struct {
    live_object object;
    uint64_t born, bytes, count;
    uint32_t tid, stack, leaf, labels;
} followed;

static struct {
    followed *objects;
    size_t count;
    uint64_t floor;                      // the fewest bytes that an object may stand for
    uint64_t collected, fully_collected; // when the last such collection began
    uint64_t heap_size, next_snapshot, piece_start;
    bool has_news, has_snapshot;
} the;

static recording_source sampling; // given before `live` starts, so not in the above

live_object live_hold(cameo_scope *s, uintptr_t address, bool is_small)
{
    cameo_object_handle_result made =
        cameo_create_handle(s, (cameo_object_id){address}, CAMEO_HANDLE_TYPE_WEAK);
    if (cameo_failed(made.hr))
        samples_count_loss(RECORDING_EVENT_LIVE, LOSS_NO_HANDLE, 1);
    return (live_object){made.value, is_small};
}

void live_release(cameo_scope *s, live_object object)
{
    if (object.handle.value)
        cameo_hr_ignore(cameo_destroy_handle(s, object.handle)); // a weak one holds nothing
}

// Keeps a light object with a chance in proportion to its bytes, to stand for those that are not.
static bool reaches_floor(followed *f)
{
    if (f->bytes >= the.floor)
        return true;
    if (!rate_limit_divide(f->bytes, the.floor))
        return false;
    f->count = (uint64_t)((double)f->count * (double)the.floor / (double)f->bytes);
    f->bytes = the.floor;
    return true;
}

static void prune(cameo_scope *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < the.count; i++) {
        followed *f = &the.objects[i];
        if (cameo_get_object_id_from_handle(s, f->object.handle).value.value && reaches_floor(f))
            the.objects[kept++] = *f;
        else
            live_release(s, f->object);
    }
    the.count = kept;
}

static void make_room(cameo_scope *s)
{
    for (prune(s); the.count > MAX_OBJECTS - MAX_OBJECTS / 8; prune(s))
        the.floor = the.floor ? 2 * the.floor : FIRST_FLOOR;
}

void live_follow(const source_context *context, const recording_sample *sample, live_object object)
{
    if (!object.handle.value)
        return;
    if (the.count == MAX_OBJECTS)
        make_room(context->scope);
    followed f = {object,      sample->time,  sample->value, sample->count,
                  sample->tid, sample->stack, sample->leaf,  sample->labels};
    if (reaches_floor(&f))
        the.objects[the.count++] = f;
    else
        live_release(context->scope, object);
}

void live_after_collection(const recording_span *collection)
{
    if (collection->start > the.collected)
        the.collected = collection->start;
    if (collection->generation == OLDEST_GENERATION && collection->start > the.fully_collected)
        the.fully_collected = collection->start;
    the.heap_size = collection->heap_after;
    the.has_news = true;
}

static bool has_survived(const followed *f)
{
    return f->born < (f->object.is_small ? the.collected : the.fully_collected);
}

static int by_origin(const void *left, const void *right)
{
    const followed *a = left, *b = right;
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
    qsort(the.objects, the.count, sizeof *the.objects, by_origin);
    size_t rows = 0;
    for (const followed *f = the.objects, *end = f + the.count; f < end;) {
        recording_sample row = {.event = RECORDING_EVENT_LIVE,
                                .time = now,
                                .tid = f->tid,
                                .stack = f->stack,
                                .leaf = f->leaf,
                                .labels = f->labels};
        for (const followed *first = f; f < end && by_origin(first, f) == 0; f++) {
            row.value += has_survived(f) ? f->bytes : 0;
            row.count += has_survived(f) ? f->count : 0;
        }
        if (row.value) {
            recording_write_sample(writer, &row);
            rows++;
        }
    }
    return rows;
}

void live_describe(const source_context *context, recording_source how)
{
    sampling = how;
    sampling.event = RECORDING_EVENT_LIVE;
    recording_write_source(context->writer, &sampling);
}

// A row is a sum of samples, so only the period can tell `diff` that they were thinned, and are
// noisier. It is their mean size, weighted by size, less those that are one whole object.
static void write_period(recording_writer *writer)
{
    double sum = 0, squares = 0;
    for (const followed *f = the.objects; f < the.objects + the.count; f++) {
        double bytes = has_survived(f) && f->count > 1 ? (double)f->bytes : 0;
        sum += bytes;
        squares += bytes * bytes;
    }
    recording_source source = sampling;
    if (squares > sum * (double)source.period)
        source.period = (uint64_t)(squares / sum);
    recording_write_source(writer, &source);
}

static void write_snapshot(const source_context *context)
{
    uint64_t now = samples_now();
    prune(context->scope);
    write_period(context->writer);
    size_t rows = write_rows(context->writer, now);
    recording_write_snapshot(context->writer,
                             &(recording_snapshot){now, the.heap_size, RECORDING_EVENT_LIVE});
    the.has_news = false;
    the.has_snapshot = true;
    the.next_snapshot = now + LEAST_INTERVAL + rows * INTERVAL_PER_ROW +
                        the.count * INTERVAL_PER_OBJECT +
                        (now - the.piece_start) / MAX_SNAPSHOTS_PER_DOUBLING;
}

static void tick(const source_context *context)
{
    if (the.has_news && samples_now() >= the.next_snapshot)
        write_snapshot(context);
}

static void end_segment(const source_context *context)
{
    if (the.has_news || the.has_snapshot)
        write_snapshot(context);
}

static void begin_segment(const source_context *context)
{
    the.piece_start = the.next_snapshot = samples_now();
    qsort(the.objects, the.count, sizeof *the.objects, by_origin);
    followed before = {0};
    for (followed *f = the.objects; f < the.objects + the.count; f++) {
        if (f->leaf != before.leaf)
            recording_carry_id(context->writer, RECORDING_STRING, f->leaf);
        if (f->labels != before.labels)
            recording_carry_id(context->writer, RECORDING_STRING, f->labels);
        bool is_carried = f > the.objects && f->stack == before.stack;
        before = *f;
        f->stack = is_carried ? f[-1].stack : recording_carry_stack(context->writer, f->stack);
    }
}

static bool start(const source_context *context, agent_error *error)
{
    memset(&the, 0, sizeof the);
    the.objects = pages_alloc(MAX_OBJECTS * sizeof *the.objects);
    if (!the.objects)
        return agent_fail(error, "the program has no memory left for a recording");
    source_note(context, RECORDING_EVENT_LIVE,
                "live leaves out what was allocated after the last collection, since only a "
                "collection tells it from garbage");
    return true;
}

static void note_what_is_left_out(const source_context *context)
{
    uint64_t live = 0, left_out = 0;
    for (const followed *f = the.objects; f < the.objects + the.count; f++)
        *(has_survived(f) ? &live : &left_out) += f->bytes;
    if (left_out >= MEGABYTE && left_out > live / 10)
        source_note(context, RECORDING_EVENT_LIVE,
                    "the last collection began %.1f s before the end, and none has looked at "
                    "%.0f MB of what was allocated: record for longer",
                    (double)(samples_now() - the.collected) / OS_SECOND,
                    (double)left_out / MEGABYTE);
}

static void stop(const source_context *context)
{
    if (the.has_news || the.has_snapshot) {
        write_snapshot(context);
        note_what_is_left_out(context);
    } else {
        source_note(context, RECORDING_EVENT_LIVE,
                    "no collection ran, so nothing is known to be live: record for longer");
    }
    for (size_t i = 0; i < the.count; i++)
        live_release(context->scope, the.objects[i].object);
    pages_free(the.objects, MAX_OBJECTS * sizeof *the.objects);
}

const agent_source live_source = {
    .event = RECORDING_EVENT_LIVE,

    .start = start,
    .tick = tick,
    .end_segment = end_segment,
    .begin_segment = begin_segment,
    .stop = stop,
};
