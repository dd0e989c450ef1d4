// The `exception` event: who throws what, at its first throw. Runs on the thread that throws.
#include "agent/base/payload.h"
#include "agent/sources/rate_limit.h"
#include "agent/sources/rethrow.h"
#include "agent/sources/source.h"
#include "util/hash_table.h"

// Each type has its own rate limit, unless two share a hash, so a storm of one does not hide
// another.
enum {
    GROUP_BITS = 5,
    RATE = 200,
    BURST = 4096,
};

typedef struct {
    rate_limit limits[1 << GROUP_BITS];
    atomic_bool may_have_repeats;
    bool has_noted; // the worker's
} exception_state;

static exception_state *state;

static rate_limit *limit_of(const char *type)
{
    uint64_t hash = hash_bytes(HASH_BYTES_START, type, strlen(type));
    return &state->limits[hash_to_bits(hash, GROUP_BITS)];
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    clr_exception thrown;
    if (!clr_read_exception(event, &thrown))
        return;
    rethrow_answer is_repeat = rethrow_check(s, &thrown);
    if (is_repeat == RETHROW_YES)
        return;
    if (is_repeat == RETHROW_UNKNOWN)
        state->may_have_repeats = true;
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
    state = memory;
    for (size_t i = 0; i < 1 << GROUP_BITS; i++)
        state->limits[i] = (rate_limit){.rate = RATE, .burst = BURST, .unit = 1};
    recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_EXCEPTION});
}

static void tick(const source_context *context)
{
    if (!state->may_have_repeats || state->has_noted)
        return;
    state->has_noted = true;
    source_note(context, RECORDING_EVENT_EXCEPTION,
                "an exception may count again at each await that it passes, because this runtime "
                "is older than .NET 8, or its private fields are not as expected");
}

const agent_source exception_source = {
    .sessions.keywords = THROWN_KEYWORD,
    .state_size = sizeof *state,
    .start = start,
    .tick = tick,
    .on_runtime_event = on_runtime_event,
};
