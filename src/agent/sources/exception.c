// The `exception` event: who throws what. Runs on the thread that throws.
#include "agent/sources/source.h"
#include "agent/sources/thinning.h"

// Types are thinned apart, unless they share a hash, so a storm of one does not hide another.
enum {
    GROUP_BITS = 5,
    RATE = 200,
    BURST = 4096,
};

static thinning thinners[1 << GROUP_BITS];

static void on_exception_thrown(cameo_scope *s, cameo_object_id exception)
{
    cameo_class_id type = cameo_get_class_from_object(s, exception).value;
    thinning *group = &thinners[type.value * UINT64_C(0x9E3779B97F4A7C15) >> (64 - GROUP_BITS)];
    uint64_t count = thinning_weigh(group, 1, samples_now());
    if (!count)
        return;
    const char *name = type.value ? cameo_class_name(s, type).value : "";
    samples_submit_here(&(agent_sample){
        .record = {.event = RECORDING_EVENT_EXCEPTION, .value = count, .count = count},
        .label = *name ? name : "[unknown]"});
}

static bool plan(const source_context *context, source_needs *needs, agent_error *error)
{
    needs->mask |= CAMEO_MONITOR_EXCEPTIONS;
    return source_requires(context, RECORDING_EVENT_EXCEPTION, 6, error);
}

static bool start(const source_context *context, agent_error *error)
{
    (void)error;
    for (size_t i = 0; i < sizeof thinners / sizeof *thinners; i++)
        thinners[i] = (thinning){.rate = RATE, .burst = BURST, .unit = 1};
    recording_write_source(context->writer,
                           &(recording_source){.event = RECORDING_EVENT_EXCEPTION});
    return true;
}

const agent_source exception_source = {
    .event = RECORDING_EVENT_EXCEPTION,
    .plan = plan,
    .start = start,
    .on_exception_thrown = on_exception_thrown,
};
