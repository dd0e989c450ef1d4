// The `jit` event: each compilation, with its tier, time and size. The code map has already asked
// for the events.
#include "agent/base/os.h"
#include "agent/eventpipe/payload.h"
#include "agent/sources/deferred_name.h"

#include <string.h>

enum {
    METHOD_LOAD_VERBOSE = 143,
    JITTING_STARTED = 145,
    FLAG_DYNAMIC = 0x1,
    TIER_SHIFT = 7, // three bits, which count as recording_tier does
    MAX_NESTED = 3, // compilations on one thread
};

typedef struct {
    recording_span span;
    deferred_name method;
} sample_data;

typedef struct {
    uintptr_t function;
    uint64_t start;
} compilation;

typedef struct {
    compilation threads[THREADS_MAX][MAX_NESTED];
} jit_state;

static jit_state *state;

// A compilation may start another, and one that fails never ends: so the oldest is evicted.
static void on_started(agent_thread *thread, uintptr_t function)
{
    compilation *nested = state->threads[threads_index(thread)], *slot = nested;
    for (compilation *c = slot + 1; c < nested + MAX_NESTED; c++) {
        if (c->start < slot->start)
            slot = c;
    }
    *slot = (compilation){function, samples_now()};
}

// 0 for code that was not compiled just now.
static uint64_t take_start(agent_thread *thread, uintptr_t function)
{
    compilation *nested = state->threads[threads_index(thread)];
    uint64_t start = 0;
    for (compilation *c = nested; c < nested + MAX_NESTED; c++) {
        if (c->function == function) {
            start = c->start > start ? c->start : start;
            *c = (compilation){0};
        }
    }
    return start;
}

static void read_plain_name(cursor *c, bool with_type, deferred_name *name)
{
    cursor type = payload_skip_text(c);
    size_t length = 0;
    if (with_type) {
        payload_text(type, name->plain, sizeof name->plain / 2);
        length = strlen(name->plain);
        name->plain[length++] = '.';
    }
    payload_text(*c, name->plain + length, sizeof name->plain - length);
}

static void on_loaded(agent_thread *thread, uintptr_t function, cursor c)
{
    uint64_t start = take_start(thread, function);
    if (!start)
        return;
    sample_data data;
    data.span = (recording_span){.kind = RECORDING_SPAN_JIT,
                                 .start = start,
                                 .duration = samples_now() - start,
                                 .tid = thread->tid};
    cursor_skip(&c, 2 * sizeof(uint64_t)); // its module and address
    data.span.code_size = cursor_u32(&c);
    cursor_u32(&c); // its token
    uint32_t flags = cursor_u32(&c);
    data.span.tier = flags >> TIER_SHIFT & 7;
    deferred_name_init(&data.method, flags & FLAG_DYNAMIC ? DEFERRED_PLAIN : DEFERRED_FUNCTION,
                       function);
    read_plain_name(&c, !(flags & FLAG_DYNAMIC), &data.method);
    samples_submit(&(agent_sample){.record = {.event = RECORDING_EVENT_JIT},
                                   .data = deferred_name_bytes(&data, &data.method)});
}

static void on_runtime_event(cameo_scope *s, uint32_t id, uint32_t version, cameo_bytes payload)
{
    (void)s;
    (void)version;
    agent_thread *thread =
        id == JITTING_STARTED || id == METHOD_LOAD_VERBOSE ? threads_find(os_thread_id()) : NULL;
    if (!thread)
        return;
    cursor c = payload_open(payload);
    uintptr_t function = (uintptr_t)payload_u64(&c);
    if (id == JITTING_STARTED)
        on_started(thread, function);
    else
        on_loaded(thread, function, c);
}

static void write(const source_context *context, const recording_sample *sample, cameo_bytes bytes)
{
    (void)sample;
    const sample_data *data = (const void *)bytes.data;
    recording_span span = data->span;
    span.text = deferred_name_intern(context, &data->method);
    recording_write_span(context->writer, &span);
}

static bool start(const source_context *context, agent_error *error)
{
    state = arena_alloc(sizeof *state);
    if (!state)
        return agent_fail(error, ARENA_NO_MEMORY);
    threads_add_array(state->threads, sizeof *state->threads);
    recording_write_source(context->writer, &(recording_source){.event = RECORDING_EVENT_JIT});
    return true;
}

const agent_source jit_source = {
    .event = RECORDING_EVENT_JIT,
    .start = start,
    .write = write,
    .on_runtime_event = on_runtime_event,
};
