// The table of event sources, and the fan-out to those that are running.
#include "agent/sources/sources.h"

#include "agent/sources/deferred_name.h"

#include <stdarg.h>
#include <stdio.h>

extern const agent_source cpu_source, wall_source, alloc_source, live_source, lock_source,
    exception_source, gc_source, jit_source;

static const agent_source *const known[RECORDING_EVENT_COUNT] = {
    [RECORDING_EVENT_CPU] = &cpu_source,     [RECORDING_EVENT_WALL] = &wall_source,
    [RECORDING_EVENT_ALLOC] = &alloc_source, [RECORDING_EVENT_LIVE] = &live_source,
    [RECORDING_EVENT_LOCK] = &lock_source,   [RECORDING_EVENT_EXCEPTION] = &exception_source,
    [RECORDING_EVENT_GC] = &gc_source,       [RECORDING_EVENT_JIT] = &jit_source,
};

// Ends with NULL, and changes only while the gate is closed.
static const agent_source *running[RECORDING_EVENT_COUNT];

#define FOR_EACH_RUNNING(member, ...)                                      \
    for (const agent_source *const *source = running; *source; source++) { \
        if ((*source)->member)                                             \
            (*source)->member(__VA_ARGS__);                                \
    }

void source_note(const source_context *context, recording_event event, const char *format, ...)
{
    char text[512];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(text, sizeof text, format, values);
    va_end(values);
    recording_write_note(context->writer, &(recording_note){.event = event, .text = text});
}

static bool should_run(const source_context *context, recording_event event)
{
    return agent_options_want(context->options, event) ||
           agent_options_want(context->options, known[event]->also_serves);
}

// `all` is every event that this runtime can give. One that was named must be there.
static bool check_runtime(const source_context *context, agent_error *error)
{
    agent_options *options = context->options;
    RECORDING_FOR_EACH_EVENT (event) {
        const recording_event_info *info = &recording_events[event];
        if (!agent_options_want(options, event) || context->runtime_major >= info->oldest_runtime)
            continue;
        if (!(options->optional_events >> event & 1))
            return agent_fail(
                error,
                "the %s event needs .NET %u or later, and the program runs on .NET %u\n"
                "leave it out, or move the program to a newer runtime",
                info->name, info->oldest_runtime, context->runtime_major);
        options->events &= ~(1u << event);
    }
    return true;
}

bool sources_plan(const source_context *context, source_needs *needs, agent_error *error)
{
    if (!check_runtime(context, error))
        return false;
    RECORDING_FOR_EACH_EVENT (event) {
        const agent_source *source = known[event];
        if (should_run(context, event) && source->plan && !source->plan(context, needs, error))
            return false;
    }
    return true;
}

bool sources_start(const source_context *context, agent_error *error)
{
    size_t count = 0;
    running[0] = NULL;
    RECORDING_FOR_EACH_EVENT (event) {
        if (!should_run(context, event))
            continue;
        if (!known[event]->start)
            recording_write_source(context->writer, &(recording_source){.event = event});
        else if (!known[event]->start(context, error))
            return false;
        running[count++] = known[event];
        running[count] = NULL;
    }
    return true;
}

void sources_write(void *context, const recording_sample *sample, cameo_bytes data)
{
    const source_context *c = context;
    const agent_source *source = known[sample->event];
    if (source->write)
        source->write(c, sample, data);
    else
        recording_write_sample(c->writer, sample);
}

void sources_poll(const source_context *context)
{
    FOR_EACH_RUNNING(poll, context)
}

void sources_tick(const source_context *context)
{
    FOR_EACH_RUNNING(tick, context)
}

void sources_end_segment(const source_context *context)
{
    FOR_EACH_RUNNING(end_segment, context)
}

void sources_begin_segment(const source_context *context)
{
    deferred_name_clear_cache();
    FOR_EACH_RUNNING(begin_segment, context)
}

void sources_finish(const source_context *context)
{
    FOR_EACH_RUNNING(finish, context)
}

void sources_stop(const source_context *context)
{
    FOR_EACH_RUNNING(stop, context)
    deferred_name_clear_cache();
}

void sources_on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    FOR_EACH_RUNNING(on_runtime_event, s, event)
}

void sources_on_suspending(cameo_suspend_reason reason)
{
    FOR_EACH_RUNNING(on_suspending, reason)
}

void sources_on_resuming(void)
{
    FOR_EACH_RUNNING(on_resuming, )
}

void sources_thread_added(agent_thread *thread)
{
    FOR_EACH_RUNNING(thread_added, thread)
}

void sources_thread_removed(agent_thread *thread)
{
    FOR_EACH_RUNNING(thread_removed, thread)
}
