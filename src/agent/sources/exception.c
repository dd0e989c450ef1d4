// The `exception` event: who throws what. Runs on the thread that throws.
#include "agent/base/payload.h"
#include "agent/sources/rate_limit.h"
#include "agent/sources/source.h"
#include "util/hash_table.h"

// Each type has its own rate limit, unless two share a hash, so a storm of one does not hide
// another.
enum {
    GROUP_BITS = 5,
    RATE = 200,
    BURST = 4096,
};

static rate_limit *limits;

static rate_limit *limit_of(const char *type)
{
    return &limits[hash_to_bits(hash_bytes(HASH_BYTES_START, type, strlen(type)), GROUP_BITS)];
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    (void)s;
    clr_exception thrown;
    if (!clr_read_exception(event, &thrown))
        return;
    char name[PAYLOAD_TEXT_SIZE];
    payload_text(thrown.exception_type, name, sizeof name);
    uint64_t count = rate_limit_weigh(limit_of(name), 1, samples_now());
    if (!count)
        return;
    payload_normalise_type(name);
    samples_submit_here(&(agent_sample){
        .record = {.event = RECORDING_EVENT_EXCEPTION, .value = count, .count = count},
        .leaf = *name ? name : "[unknown]"});
}

static void start(const source_context *context, void *memory)
{
    limits = memory;
    for (size_t i = 0; i < 1 << GROUP_BITS; i++)
        limits[i] = (rate_limit){.rate = RATE, .burst = BURST, .unit = 1};
    recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_EXCEPTION});
}

const agent_source exception_source = {
    .sessions.keywords = THROWN_KEYWORD,
    .state_size = sizeof *limits << GROUP_BITS,
    .start = start,
    .on_runtime_event = on_runtime_event,
};
