// The `alloc` event: who allocates what. It also picks the objects that `live` tracks.
#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/eventpipe/allocation_session.h"
#include "agent/sources/deferred_name.h"
#include "agent/sources/live.h"
#include "agent/sources/rate_limit.h"

enum {
    KIND_SMALL = 0,          // not on the large or pinned heap
    MEAN_BYTES = 100 * 1024, // between events, of either kind
    RATE = 500,
    RATE_FOR_REQUESTS = 100, // when only their totals by route are asked for
    BURST = 8192,
};

typedef struct {
    live_object object;
    deferred_name type;
} sample_data;

typedef struct {
    bool wants_alloc, wants_live;
    atomic_bool has_had_ticks;
    bool is_described_as_ticks;
    uint64_t last_tick, unsampled_time;
    rate_limit limit;
} alloc_state;

static alloc_state *state;

// Each byte is picked with a chance of 1/MEAN_BYTES, so an object is with one of 1 - e^-x.
static uint64_t estimate_bytes(uint64_t size)
{
    double x = (double)size / MEAN_BYTES;
    if (x > 20)
        return size;
    double grown = 0, term = 1; // e^x - 1, by its series: the agent links no libm
    for (int n = 1; (term *= x / n) > grown * 1e-9; n++)
        grown += term;
    return (uint64_t)((double)size * (grown + 1) / grown);
}

static void submit(cameo_scope *s, const clr_allocation *a, uint64_t bytes)
{
    sample_data data;
    data.object = state->wants_live
                      ? live_create_handle(s, a->address, a->allocation_kind == KIND_SMALL)
                      : (live_object){0};
    deferred_name_init(&data.type, DEFERRED_CLASS, a->type_id);
    payload_text(a->type_name, data.type.plain, sizeof data.type.plain);
    agent_sample sample = {.record = {.event = RECORDING_EVENT_ALLOC,
                                      .value = bytes,
                                      .count = rate_limit_divide(bytes, a->object_size)},
                           .data = deferred_name_bytes(&data, &data.type),
                           .serves = (state->wants_alloc ? 1u << RECORDING_EVENT_ALLOC : 0) |
                                     (state->wants_live ? 1u << RECORDING_EVENT_LIVE : 0)};
    if (!samples_submit_here(&sample))
        live_destroy_handle(s, data.object);
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    if (event->id == CLR_PIN_OBJECT_AT_GC_TIME)
        allocation_session_on_pinned();
    clr_allocation a;
    if (!clr_read_allocation(event, &a) || !a.object_size)
        return;
    // The runtime raises only one of the two events at a time. A tick gives all the bytes since the
    // last one to the object that crossed the line.
    bool is_tick = event->id == CLR_GC_ALLOCATION_TICK;
    if (is_tick && !state->has_had_ticks)
        state->has_had_ticks = true;
    uint64_t bytes = is_tick ? a.allocation_amount64 : estimate_bytes(a.object_size);
    bytes = rate_limit_weigh(&state->limit, bytes, samples_now());
    if (bytes)
        submit(s, &a, bytes);
}

static void write(const source_context *context, const recording_sample *sample, cameo_bytes bytes)
{
    const sample_data *data = (const void *)bytes.data;
    recording_sample named = *sample;
    named.leaf = deferred_name_intern(context, &data->type);
    if (state->wants_alloc)
        recording_write(context->writer, &named);
    live_track(context, &named, data->object);
}

static void describe(const source_context *context, bool as_ticks)
{
    recording_source source = {.event = RECORDING_EVENT_ALLOC,
                               .period = MEAN_BYTES,
                               .approximate = as_ticks,
                               .how = as_ticks ? "AllocationTick" : "AllocationSampled"};
    if (state->wants_alloc)
        recording_write(context->writer, &source);
    if (state->wants_live)
        live_describe(context, source);
    state->is_described_as_ticks = as_ticks;
}

// Each second is counted as it begins.
static void count_time_without_samples(const source_context *context, uint64_t time)
{
    uint64_t counted = (state->unsampled_time + OS_SECOND - 1) / OS_SECOND;
    state->unsampled_time += time;
    recording_loss loss = {
        .count = (state->unsampled_time + OS_SECOND - 1) / OS_SECOND - counted,
        .reason = "seconds with no alloc or live samples; before .NET 10 those lengthen the pauses "
                  "of a program that pins this many objects"};
    if (loss.count)
        recording_write(context->writer, &loss);
}

static void describe_any_ticks(const source_context *context)
{
    if (state->has_had_ticks && !state->is_described_as_ticks)
        describe(context, true);
}

static void tick(const source_context *context)
{
    uint64_t now = samples_now();
    if (allocation_session_tick())
        count_time_without_samples(context, now - state->last_tick);
    state->last_tick = now;
    describe_any_ticks(context);
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    state->wants_alloc = agent_options_want(context->options, RECORDING_EVENT_ALLOC);
    state->wants_live = agent_options_want(context->options, RECORDING_EVENT_LIVE);
    uint32_t named = context->options->events & ~context->options->optional_events;
    bool is_implied = named >> RECORDING_EVENT_REQUEST & 1 &&
                      !(named >> RECORDING_EVENT_ALLOC & 1) && !state->wants_live;
    state->limit = (rate_limit){.rate = is_implied ? RATE_FOR_REQUESTS : RATE,
                                .burst = is_implied ? BURST / 8 : BURST,
                                .unit = MEAN_BYTES};
    describe(context, context->runtime_major < ALLOCATION_FIRST_WITH_SAMPLING);
}

const agent_source alloc_source = {
    .also_serves = RECORDING_EVENT_LIVE,
    .sessions.allocations = true,
    .state_size = sizeof *state,
    .start = start,
    .tick = tick,
    .stop = describe_any_ticks,
    .write = write,
    .on_runtime_event = on_runtime_event,
};
