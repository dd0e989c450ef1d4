// The `alloc` event: who allocates what. It also picks the objects that `live` follows.
#include "agent/sources/late_names.h"
#include "agent/sources/live.h"
#include "agent/sources/payload.h"
#include "agent/sources/thinning.h"

#define KEYWORD_SAMPLING UINT64_C(0x80000000000)

enum {
    ALLOCATION_TICK = 10,
    ALLOCATION_SAMPLED = 303,
    FIRST_WITH_SAMPLING = 10,
    MEAN_BYTES = 100 * 1024, // between events, of either kind
    RATE = 500,
    BURST = 8192,
};

typedef struct {
    uint64_t bytes, size; // what it stands for, and its own
    uintptr_t type, address;
    bool is_small; // not on the large or pinned heap
    cursor type_name;
} allocation;

typedef struct {
    live_object object;
    late_name type;
} sample_data;

static bool has_sampling, wants_alloc, wants_live;
static thinning thinner;

// Each byte is picked with a chance of 1/MEAN_BYTES, so an object is with one of 1 - e^-x.
static uint64_t bytes_stood_for(uint64_t size)
{
    double x = (double)size / MEAN_BYTES;
    if (x > 20)
        return size;
    double grown = 0, term = 1; // e^x - 1, by its series: the agent links no libm
    for (int n = 1; (term *= x / n) > grown * 1e-9; n++)
        grown += term;
    return (uint64_t)((double)size * (grown + 1) / grown);
}

static bool read_sampled(cursor c, allocation *a)
{
    a->is_small = cursor_u32(&c) == 0;
    cursor_skip(&c, PAYLOAD_INSTANCE_SIZE);
    a->type = payload_address(&c);
    a->type_name = payload_skip_text(&c);
    a->address = payload_address(&c);
    a->size = payload_u64(&c);
    a->bytes = a->size ? bytes_stood_for(a->size) : 0;
    return !c.failed && a->size;
}

// A tick gives all the bytes since the last one to the object that crossed the line.
static bool read_tick(cursor c, allocation *a)
{
    cursor_u32(&c); // the amount, cut to 32 bits
    a->is_small = cursor_u32(&c) == 0;
    cursor_skip(&c, PAYLOAD_INSTANCE_SIZE);
    a->bytes = payload_u64(&c);
    a->type = payload_address(&c);
    a->type_name = payload_skip_text(&c);
    cursor_u32(&c); // the heap
    a->address = payload_address(&c);
    a->size = payload_u64(&c);
    return !c.failed && a->size;
}

static void submit(cameo_scope *s, const allocation *a, uint64_t bytes)
{
    sample_data data;
    data.object = wants_live ? live_hold(s, a->address, a->is_small) : (live_object){0};
    late_name_begin(&data.type, LATE_CLASS, a->type);
    payload_text(a->type_name, data.type.plain, sizeof data.type.plain);
    agent_sample sample = {
        .record = {.event = wants_alloc ? RECORDING_EVENT_ALLOC : RECORDING_EVENT_LIVE,
                   .value = bytes,
                   .count = thinning_divide(bytes, a->size)},
        .data = late_name_cut(&data, &data.type)};
    if (!samples_submit_here(&sample))
        live_release(s, data.object);
}

static void on_runtime_event(cameo_scope *s, uint32_t id, uint32_t version, cameo_bytes payload)
{
    (void)version;
    allocation a;
    if (id != (has_sampling ? ALLOCATION_SAMPLED : ALLOCATION_TICK) ||
        !(has_sampling ? read_sampled : read_tick)(payload_open(payload), &a))
        return;
    uint64_t bytes = thinning_weigh(&thinner, a.bytes, samples_now());
    if (bytes)
        submit(s, &a, bytes);
}

void alloc_write(const source_context *context, const recording_sample *sample, cameo_bytes bytes)
{
    const sample_data *data = (const void *)bytes.data;
    recording_sample named = *sample;
    named.label = late_name_label(context, &data->type);
    if (wants_alloc)
        recording_write_sample(context->writer, &named);
    live_follow(context, &named, data->object);
}

void alloc_describe(const source_context *context, recording_event event)
{
    bool is_random = context->runtime_major >= FIRST_WITH_SAMPLING;
    recording_write_source(
        context->writer,
        &(recording_source){.event = event,
                            .period = MEAN_BYTES,
                            .approximate = !is_random,
                            .how = is_random ? "AllocationSampled" : "AllocationTick"});
}

static bool plan(const source_context *context, source_needs *needs, agent_error *error)
{
    needs->keywords |=
        context->runtime_major >= FIRST_WITH_SAMPLING ? KEYWORD_SAMPLING : SOURCE_KEYWORD_GC;
    return source_requires(context, RECORDING_EVENT_ALLOC, 6, error);
}

static bool start(const source_context *context, agent_error *error)
{
    (void)error;
    has_sampling = context->runtime_major >= FIRST_WITH_SAMPLING;
    wants_alloc = agent_options_want(context->options, RECORDING_EVENT_ALLOC);
    wants_live = agent_options_want(context->options, RECORDING_EVENT_LIVE);
    thinner = (thinning){.rate = RATE, .burst = BURST, .unit = MEAN_BYTES};
    if (wants_alloc)
        alloc_describe(context, RECORDING_EVENT_ALLOC);
    return true;
}

const agent_source alloc_source = {
    .event = RECORDING_EVENT_ALLOC,
    .plan = plan,
    .start = start,
    .write = alloc_write,
    .on_runtime_event = on_runtime_event,
};
