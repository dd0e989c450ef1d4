// collector.h. Runs in Initialize, and then on the worker.
#include "agent/record/pipeline.h"

#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/code/il_maps.h"
#include "agent/eventpipe/providers.h"
#include "agent/eventpipe/sessions.h"
#include "agent/host/process.h"
#include "agent/sampling/managed_threads.h"
#include "agent/sampling/signals.h"
#include "agent/sources/sources.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// A callback may be held up by a long collection, and a handler by the scheduler.
#define GATE_TIMEOUT (2 * OS_SECOND)

#define NOTABLE_SILENCE (100 * OS_MILLISECOND)

#define NO_MEMORY "the program has no memory left for a recording"

static struct {
    source_context context;
    agent_options options;
    source_needs needs;
    char runtime_version[64];
    uint64_t cpu_time_at_start;
    bool wants_inline_trees;
    bool has_code_map, has_events, has_sources, is_sampling, is_gate_empty;
} the;

static source_context *context_with(cameo_scope *s)
{
    the.context.scope = s;
    return &the.context;
}

bool collector_plan(cameo_scope *s, const agent_options *options, bool attached, agent_error *error)
{
    memset(&the, 0, sizeof the);
    the.options = *options;
    cameo_runtime_info_result about = cameo_get_runtime_information(s);
    if (cameo_hr_equal(about.hr, CAMEO_E_OUTOFMEMORY))
        return agent_fail(error, NO_MEMORY);
    cameo_runtime_info runtime = about.value;
    (void)snprintf(the.runtime_version, sizeof the.runtime_version, "%s", runtime.version);
    the.context = (source_context){
        .options = &the.options, .runtime_major = runtime.major, .attached = attached};

    the.needs = (source_needs){.mask = CAMEO_MONITOR_MODULE_LOADS | CAMEO_MONITOR_THREADS,
                               .high_mask = CAMEO_HIGH_MONITOR_EVENT_PIPE,
                               .keywords = CODE_MAP_KEYWORDS};
    if (attached)
        the.needs.mask |= CAMEO_MONITOR_SUSPENDS;
    if (!sources_plan(context_with(s), &the.needs, error))
        return false;

    cameo_hr hr = cameo_set_event_mask2(s, the.needs.mask, the.needs.high_mask);
    return cameo_succeeded(hr) ||
           agent_fail(error, "the runtime refused the agent's event mask: %s\nuse .NET 8 or later",
                      cameo_hr_name(hr));
}

static void free_buffers(void)
{
    managed_threads_forget();
    threads_free();
    samples_free();
}

static bool acquire(int output, agent_error *error)
{
    if (!gate_wait_until_empty(0))
        return agent_fail(error, "a thread has not yet left the last recording\ntry again");
    free_buffers(); // kept, if a thread was late in leaving

    the.context.writer = recording_writer_open(output);
    if (!the.context.writer)
        return agent_fail(error, "cannot write the recording: %s", strerror(errno));

    the.has_code_map =
        threads_start((thread_hooks){sources_thread_added, sources_thread_removed}) &&
        code_map_start();
    return the.has_code_map || agent_fail(error, NO_MEMORY);
}

static bool follow_code(cameo_scope *s, agent_error *error)
{
    the.has_events = true;
    session_needs needs = {the.needs.keywords, the.needs.collections, the.needs.allocations,
                           the.wants_inline_trees};
    cameo_hr hr = sessions_start(s, &needs, the.context.attached);
    if (cameo_failed(hr))
        return agent_fail(error,
                          "the runtime would not start an EventPipe session: %s\n"
                          "unless the program was ending, stop the other tools that trace it",
                          cameo_hr_name(hr));
    hr = the.context.attached ? code_map_catch_up(s) : CAMEO_OK;
    return cameo_succeeded(hr) ||
           agent_fail(error, "the runtime would not list its code: %s", cameo_hr_name(hr));
}

bool collector_start(cameo_scope *s, int output, agent_error *error)
{
    if (!acquire(output, error))
        return false;
    const char *no_inlining = il_maps_start(s, the.context.attached);
    the.wants_inline_trees = !no_inlining;
    if (!follow_code(s, error))
        return false;

    // The recording's time begins only now, however long the runtime has kept the agent waiting.
    if (!samples_start())
        return agent_fail(error, NO_MEMORY);
    process_describe(the.context.writer, the.runtime_version, the.context.attached);
    if (no_inlining)
        source_note(&the.context, RECORDING_EVENT_NONE, "%s", no_inlining);
    if (the.needs.signal && !signals_start(the.context.attached))
        return agent_fail(error, "the sampling signal's handler was refused: %s", strerror(errno));
    the.has_sources = true;
    if (!sources_start(context_with(s), error))
        return false;

    the.cpu_time_at_start = os_process_cpu_time();
    the.is_sampling = true;
    gate_open();
    threads_scan(the.context.writer, true);
    return true;
}

static void write_samples(cameo_scope *s)
{
    if (!code_map_has_caught_up())
        cameo_hr_ignore(code_map_catch_up(s)); // if it fails, code is searched for as it is met
    code_map_refresh();
    samples_drain(s, the.context.writer, sources_write, context_with(s));
}

void collector_tick(cameo_scope *s)
{
    threads_scan(the.context.writer, false);
    write_samples(s);
    sources_tick(context_with(s));
}

void collector_look(cameo_scope *s)
{
    sources_look(context_with(s));
}

static void write_progress(recording_progress progress)
{
    samples_write_losses(the.context.writer);
    recording_write_progress(the.context.writer, &progress);
}

static recording_progress progress_now(void)
{
    return (recording_progress){.time = samples_now(),
                                .cpu_time = os_process_cpu_time() - the.cpu_time_at_start};
}

int collector_flush_samples(void)
{
    write_progress(progress_now());
    return recording_writer_flush(the.context.writer);
}

int collector_flush(void)
{
    threads_scan(the.context.writer, true);
    return collector_flush_samples();
}

int collector_move(cameo_scope *s, int output)
{
    recording_writer *writer = the.context.writer;
    sources_end_segment(context_with(s));
    write_samples(s); // what the sources have just submitted holds ids of this piece
    threads_scan(writer, true);
    write_progress(progress_now());
    int error = recording_writer_move(writer, output);
    if (error)
        return error;

    process_describe(writer, the.runtime_version, the.context.attached);
    code_map_carry(writer);
    threads_repeat_names();
    sources_begin_segment(context_with(s));
    return recording_writer_flush(writer);
}

uint64_t collector_size(void)
{
    return recording_writer_size(the.context.writer);
}

static void note_missing_events(bool runtime_is_ending)
{
    if (sessions_have_failed())
        source_note(&the.context, RECORDING_EVENT_NONE,
                    "events are missing: the runtime would not start an EventPipe session");
    bool has_wanted = false;
    RECORDING_FOR_EACH_EVENT (event)
        has_wanted |=
            agent_options_want(&the.options, event) && !recording_events[event].is_periodic;
    uint64_t since = runtime_events_silent_since();
    uint64_t silence = since ? os_monotonic_time() - since : 0;
    if (runtime_is_ending && has_wanted && silence > NOTABLE_SILENCE)
        source_note(&the.context, RECORDING_EVENT_NONE,
                    "the runtime raises no events while ProcessExit handlers run, so the last "
                    "%.1f s have only cpu, wall, pauses and long waits",
                    (double)silence / OS_SECOND);
}

int collector_stop(cameo_scope *s, bool runtime_is_ending)
{
    recording_progress end = progress_now();
    il_maps_stop();
    gate_close();
    the.is_gate_empty = gate_wait_until_empty(GATE_TIMEOUT);
    if (the.is_sampling) {
        note_missing_events(runtime_is_ending);
        sources_finish(context_with(s));
        threads_stop(the.context.writer);
    }
    signals_stop();

    if (the.is_sampling)
        write_samples(s);
    if (the.has_sources)
        sources_stop(context_with(s));
    if (the.is_sampling)
        write_progress(end);
    return the.context.writer ? recording_writer_close(the.context.writer) : 0;
}

void collector_release(bool runtime_is_ending)
{
    if (the.has_events)
        sessions_stop(runtime_is_ending);
    if (the.has_code_map && !runtime_is_ending)
        code_map_stop();
    if (the.is_gate_empty)
        free_buffers();
}
