// The table of event sources, and the fan-out to those that are running.
#include "agent/sources/sources.h"

#include "agent/sources/late_names.h"

#include <stdarg.h>
#include <stdio.h>

static const agent_source *const known[RECORDING_EVENT_COUNT] = {
    [RECORDING_EVENT_CPU] = &cpu_source,     [RECORDING_EVENT_WALL] = &wall_source,
    [RECORDING_EVENT_ALLOC] = &alloc_source, [RECORDING_EVENT_LIVE] = &live_source,
    [RECORDING_EVENT_LOCK] = &lock_source,   [RECORDING_EVENT_EXCEPTION] = &exception_source,
    [RECORDING_EVENT_GC] = &gc_source,       [RECORDING_EVENT_JIT] = &jit_source,
};

// These run for another's sake too, and then write nothing of their own.
static const recording_event also_run_for[RECORDING_EVENT_COUNT] = {
    [RECORDING_EVENT_CPU] = RECORDING_EVENT_WALL,
    [RECORDING_EVENT_ALLOC] = RECORDING_EVENT_LIVE,
    [RECORDING_EVENT_GC] = RECORDING_EVENT_LIVE,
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

bool source_requires(const source_context *context, recording_event event, unsigned major,
                     agent_error *error)
{
    return context->runtime_major >= major ||
           agent_fail(error,
                      "the %s event needs .NET %u or later, and the program runs on .NET %u\n"
                      "leave it out, or move the program to a newer runtime",
                      recording_event_name(event), major, context->runtime_major);
}

static bool should_run(const source_context *context, recording_event event)
{
    return agent_options_want(context->options, event) ||
           agent_options_want(context->options, also_run_for[event]);
}

// `all` is every event that this runtime can give, and only `live` needs a newer one than the rest.
static void drop_unavailable(const source_context *context)
{
    const uint32_t live = 1u << RECORDING_EVENT_LIVE;
    if (context->options->optional_events & live &&
        !live_source.plan(context, &(source_needs){0}, &(agent_error){""}))
        context->options->events &= ~live;
}

bool sources_plan(const source_context *context, source_needs *needs, agent_error *error)
{
    drop_unavailable(context);
    for (recording_event event = 0; event < RECORDING_EVENT_COUNT; event++) {
        if (known[event] && should_run(context, event) &&
            !known[event]->plan(context, needs, error))
            return false;
    }
    return true;
}

bool sources_start(const source_context *context, agent_error *error)
{
    size_t count = 0;
    running[0] = NULL;
    for (recording_event event = 0; event < RECORDING_EVENT_COUNT; event++) {
        if (!known[event] || !should_run(context, event))
            continue;
        if (!known[event]->start(context, error))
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
    if (source && source->write)
        source->write(c, sample, data);
    else
        recording_write_sample(c->writer, sample);
}

void sources_look(const source_context *context)
{
    FOR_EACH_RUNNING(look, context)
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
    late_names_forget();
    FOR_EACH_RUNNING(begin_segment, context)
}

void sources_finish(const source_context *context)
{
    FOR_EACH_RUNNING(finish, context)
}

void sources_stop(const source_context *context)
{
    FOR_EACH_RUNNING(stop, context)
    late_names_forget();
}

void sources_on_runtime_event(cameo_scope *s, uint32_t id, uint32_t version, cameo_bytes payload)
{
    FOR_EACH_RUNNING(on_runtime_event, s, id, version, payload)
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
