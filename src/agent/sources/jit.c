// The `jit` event: each compilation, with its tier, time and size. The code map has already asked
// for the events.
#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/code/jitted.h"
#include "agent/sources/deferred_name.h"

#include <string.h>

enum {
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

static compilation (*compilations)[MAX_NESTED]; // by threads_index

// A compilation may start another, and one that fails never ends: so the oldest is evicted.
static void on_started(agent_thread *thread, uintptr_t function)
{
    compilation *nested = compilations[threads_index(thread)], *slot = nested;
    for (compilation *c = slot + 1; c < nested + MAX_NESTED; c++) {
        if (c->start < slot->start)
            slot = c;
    }
    *slot = (compilation){function, samples_now()};
}

// 0 for code that was not compiled just now.
static uint64_t take_start(agent_thread *thread, uintptr_t function)
{
    compilation *nested = compilations[threads_index(thread)];
    uint64_t start = 0;
    for (compilation *c = nested; c < nested + MAX_NESTED; c++) {
        if (c->function == function) {
            start = c->start > start ? c->start : start;
            *c = (compilation){0};
        }
    }
    return start;
}

static void read_plain_name(const clr_method *method, deferred_name *name)
{
    size_t length = 0;
    if (!(method->method_flags & METHOD_DYNAMIC)) {
        payload_text(method->method_namespace, name->plain, sizeof name->plain / 2);
        length = strlen(name->plain);
        name->plain[length++] = '.';
    }
    payload_text(method->method_name, name->plain + length, sizeof name->plain - length);
}

static void on_loaded(agent_thread *thread, const clr_method *method)
{
    uint64_t start = take_start(thread, method->method_id);
    if (!start)
        return;
    sample_data data;
    data.span = (recording_span){.kind = RECORDING_SPAN_JIT,
                                 .start = start,
                                 .duration = samples_now() - start,
                                 .tid = thread->tid,
                                 .code_size = method->method_size,
                                 .tier = jitted_tier(method)};
    deferred_name_init(&data.method,
                       method->method_flags & METHOD_DYNAMIC ? DEFERRED_PLAIN : DEFERRED_FUNCTION,
                       method->method_id);
    read_plain_name(method, &data.method);
    samples_submit(&(agent_sample){.record = {.event = RECORDING_EVENT_JIT},
                                   .data = deferred_name_bytes(&data, &data.method)});
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    (void)s;
    bool is_wanted =
        event->id == CLR_METHOD_JITTING_STARTED || event->id == CLR_METHOD_LOAD_VERBOSE;
    agent_thread *thread = is_wanted ? threads_find(os_thread_id()) : NULL;
    clr_jitting_started started;
    clr_method method;
    if (thread && clr_read_jitting_started(event, &started))
        on_started(thread, started.method_id);
    else if (thread && clr_read_method(event, &method))
        on_loaded(thread, &method);
}

static void write(const source_context *context, const recording_sample *sample, cameo_bytes bytes)
{
    (void)sample;
    const sample_data *data = (const void *)bytes.data;
    recording_span span = data->span;
    span.text = deferred_name_intern(context, &data->method);
    recording_write(context->writer, &span);
}

static void start(const source_context *context, void *memory)
{
    compilations = memory;
    threads_add_array(compilations, sizeof *compilations);
    recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_JIT});
}

const agent_source jit_source = {
    .state_size = THREADS_MAX * sizeof *compilations,
    .start = start,
    .write = write,
    .on_runtime_event = on_runtime_event,
};
