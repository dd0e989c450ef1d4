// The table of event sources: chooses those that a recording needs, and starts them.
#include "agent/sources/sources.h"

extern const agent_source cpu_source, wall_source, alloc_source, live_source, lock_source,
    exception_source, gc_source, jit_source, request_source, await_source, nativemem_source,
    counters_source;

static const agent_source *const known[RECORDING_EVENT_COUNT] = {
    [RECORDING_EVENT_CPU] = &cpu_source,
    [RECORDING_EVENT_WALL] = &wall_source,
    [RECORDING_EVENT_ALLOC] = &alloc_source,
    [RECORDING_EVENT_LIVE] = &live_source,
    [RECORDING_EVENT_LOCK] = &lock_source,
    [RECORDING_EVENT_EXCEPTION] = &exception_source,
    [RECORDING_EVENT_GC] = &gc_source,
    [RECORDING_EVENT_JIT] = &jit_source,
    [RECORDING_EVENT_REQUEST] = &request_source,
    [RECORDING_EVENT_AWAIT] = &await_source,
    [RECORDING_EVENT_NATIVEMEM] = &nativemem_source,
    [RECORDING_EVENT_COUNTERS] = &counters_source,
};

const agent_source *sources_running[RECORDING_EVENT_COUNT];

static bool should_run(const source_context *context, recording_event event)
{
    return known[event] &&
           (event == RECORDING_EVENT_COUNTERS || agent_options_want(context->options, event) ||
            agent_options_want(context->options, known[event]->also_serves));
}

static bool can_give(const source_context *context, recording_event event, agent_error *error)
{
    const recording_event_info *info = &recording_events[event];
    if (context->runtime_major < info->oldest_runtime)
        return agent_fail(error,
                          "the %s event needs .NET %u or later, and the program runs on .NET %u\n"
                          "leave it out, or move the program to a newer runtime",
                          info->name, info->oldest_runtime, context->runtime_major);
    return !known[event]->check || known[event]->check(error);
}

// An event that was named must be there. Any other is left out if this process cannot give it.
static bool check_events(const source_context *context, agent_error *error)
{
    agent_options *options = context->options;
    RECORDING_FOR_EACH_EVENT (event) {
        if (!agent_options_want(options, event) || can_give(context, event, error))
            continue;
        if (!(options->optional_events >> event & 1))
            return false;
        options->events &= ~(1u << event);
    }
    return true;
}

bool sources_plan(const source_context *context, uint32_t *mask, uint32_t *high_mask,
                  session_needs *sessions, agent_error *error)
{
    if (!check_events(context, error))
        return false;
    RECORDING_FOR_EACH_EVENT (event) {
        const agent_source *source = known[event];
        if (!should_run(context, event))
            continue;
        *mask |= source->mask;
        *high_mask |= source->high_mask;
        sessions->keywords |= source->sessions.keywords;
        sessions->collections |= source->sessions.collections;
        sessions->requests |= source->sessions.requests;
        sessions->allocations |= source->sessions.allocations;
    }
    return true;
}

bool sources_start(const source_context *context, agent_error *error)
{
    size_t count = 0;
    sources_running[0] = NULL;
    RECORDING_FOR_EACH_EVENT (event) {
        const agent_source *source = known[event];
        if (!should_run(context, event))
            continue;
        void *memory = arena_alloc(source->state_size);
        if (!memory)
            return agent_fail(error, ARENA_NO_MEMORY);
        if (source->acquire && !source->acquire(context, error))
            return false;
        if (source->start)
            source->start(context, memory);
        else
            recording_write(context->writer, &(recording_source){.event = event});
        sources_running[count++] = source;
        sources_running[count] = NULL;
    }
    return true;
}

bool sources_have_poll(void)
{
    const agent_source *const *source = sources_running;
    while (*source && !(*source)->poll)
        source++;
    return *source != NULL;
}

void sources_write(void *context, const recording_sample *sample, cameo_bytes data)
{
    const source_context *c = context;
    const agent_source *source = known[sample->event];
    if (source->write)
        source->write(c, sample, data);
    else
        recording_write(c->writer, sample);
}

void sources_thread_added(agent_thread *thread)
{
    SOURCES_CALL(thread_added, thread);
}

void sources_thread_removed(agent_thread *thread)
{
    SOURCES_CALL(thread_removed, thread);
}
