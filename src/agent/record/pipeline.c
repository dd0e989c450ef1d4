// Starts and stops the code map, the EventPipe sessions, the signals and the sources, and writes
// the queued samples. Runs in Initialize, and then on the worker.
#include "agent/record/pipeline.h"

#include "agent/async/logical_stack.h"
#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/code/il_maps.h"
#include "agent/eventpipe/providers.h"
#include "agent/heap/learn.h"
#include "agent/host/process.h"
#include "agent/requests/protocol_search.h"
#include "agent/requests/request_labels.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/deferred_samples.h"
#include "agent/sampling/managed_threads.h"
#include "agent/sampling/sample_writing.h"
#include "agent/sampling/signals.h"
#include "agent/sources/deferred_name.h"
#include "agent/sources/sources.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// A callback may be held up by a long collection, and a handler by the scheduler.
#define GATE_TIMEOUT (2 * OS_SECOND)

#define MIN_NOTED_SILENCE (100 * OS_MILLISECOND)

bool pipeline_plan(cameo_scope *s, pipeline *p, const agent_settings *settings, agent_error *error)
{
    if (!agent_options_read(settings, &p->options, error))
        return false;
    cameo_runtime_info_result about = cameo_get_runtime_information(s);
    if (cameo_hr_equal(about.hr, CAMEO_E_OUTOFMEMORY))
        return agent_fail(error, ARENA_NO_MEMORY);
    cameo_runtime_info runtime = about.value;
    (void)snprintf(p->runtime_version, sizeof p->runtime_version, "%s", runtime.version);
    p->context = (source_context){.scope = s,
                                  .options = &p->options,
                                  .runtime_major = runtime.major,
                                  .attached = settings->attached};

    uint32_t mask = CAMEO_MONITOR_MODULE_LOADS | CAMEO_MONITOR_THREADS | CAMEO_MONITOR_SUSPENDS |
                    CAMEO_MONITOR_CLASS_LOADS;
    uint32_t high_mask = CAMEO_HIGH_MONITOR_EVENT_PIPE;
    p->sessions.keywords = CODE_MAP_KEYWORDS;
    if (!sources_plan(&p->context, &mask, &high_mask, &p->sessions, error))
        return false;

    cameo_hr hr = cameo_set_event_mask2(s, mask, high_mask);
    p->context.has_gc_callbacks = cameo_succeeded(hr);
    if (cameo_hr_equal(hr, CAMEO_E_UNSUPPORTED_FOR_ATTACHING_PROFILER)) // on early .NET 7
        hr = cameo_set_event_mask2(s, mask, high_mask & ~(uint32_t)CAMEO_HIGH_BASIC_GC);
    return cameo_succeeded(hr) ||
           agent_fail(error, "the runtime refused the agent's event mask: %s\nuse .NET 8 or later",
                      cameo_hr_name(hr));
}

static void free_buffers(void)
{
    managed_threads_clear();
    arena_free_all();
}

static bool allocate(pipeline *p, int output, agent_error *error)
{
    if (!gate_wait_until_empty(0))
        return agent_fail(error, "a thread has not yet left the last recording\ntry again");
    free_buffers(); // the last recording's, if a thread was still inside the gate at its end

    p->context.writer = recording_writer_open(output);
    if (!p->context.writer)
        return agent_fail(error, "cannot write the recording: %s", strerror(errno));

    heap_learn_start();
    protocol_search_reset();
    p->has_code_map = threads_start((thread_hooks){sources_thread_added, sources_thread_removed}) &&
                      code_map_start();
    return p->has_code_map || agent_fail(error, ARENA_NO_MEMORY);
}

static bool start_sessions(pipeline *p, agent_error *error)
{
    p->has_sessions = true;
    cameo_hr hr = sessions_start(p->context.scope, &p->sessions, p->context.attached);
    if (cameo_failed(hr))
        return agent_fail(error,
                          "the runtime would not start an EventPipe session: %s\n"
                          "unless the program was ending, stop the other tools that trace it",
                          cameo_hr_name(hr));
    hr = p->context.attached ? code_map_rundown(p->context.scope) : CAMEO_OK;
    return cameo_succeeded(hr) ||
           agent_fail(error, "the runtime would not list its code: %s", cameo_hr_name(hr));
}

static void find_framework_parts(pipeline *p)
{
    code_map_watch_methods(p->context.scope);
    request_labels_tick(p->context.runtime_major);
    heap_learn_tick(p->context.scope, p->context.writer);
}

bool pipeline_start(pipeline *p, int output, agent_error *error)
{
    if (!allocate(p, output, error))
        return false;
    const char *no_inlining = il_maps_start(p->context.scope, p->context.attached);
    p->sessions.inline_trees = !no_inlining;
    if (!start_sessions(p, error))
        return false;

    // The recording's time begins only now, however long the runtime has kept the agent waiting.
    if (!samples_start())
        return agent_fail(error, ARENA_NO_MEMORY);
    process_describe(p->context.writer, p->runtime_version, p->context.attached);
    if (no_inlining)
        source_note(&p->context, RECORDING_EVENT_NONE, "%s", no_inlining);
    find_framework_parts(p);
    p->has_sources = true;
    if (!sources_start(&p->context, error))
        return false;

    p->cpu_time_at_start = os_process_cpu_time();
    p->is_sampling = true;
    gate_open();
    threads_scan(p->context.writer, true);
    if (p->context.attached)
        managed_threads_identify_old();
    return true;
}

static void write_samples(pipeline *p)
{
    if (!code_map_has_finished_rundown()) // if this fails, code is searched for as it is met
        cameo_hr_ignore(code_map_rundown(p->context.scope));
    code_map_refresh();
    find_framework_parts(p);
    samples_drain(p->context.scope, p->context.writer, sources_write, &p->context);
}

void pipeline_tick(pipeline *p)
{
    threads_scan(p->context.writer, false);
    write_samples(p);
    SOURCES_CALL(tick, &p->context);
}

static void write_progress(pipeline *p, recording_progress progress)
{
    samples_write_losses(p->context.writer);
    recording_write(p->context.writer, &progress);
}

static recording_progress progress_now(const pipeline *p)
{
    return (recording_progress){.time = samples_now(),
                                .cpu_time = os_process_cpu_time() - p->cpu_time_at_start};
}

int pipeline_flush(pipeline *p)
{
    write_progress(p, progress_now(p));
    return recording_writer_flush(p->context.writer);
}

int pipeline_next_segment(pipeline *p, int output)
{
    recording_writer *writer = p->context.writer;
    SOURCES_CALL(end_segment, &p->context);
    write_samples(p); // what the sources have just submitted holds ids of this segment
    threads_scan(writer, true);
    write_progress(p, progress_now(p));
    int error = recording_writer_next_segment(writer, output);
    if (error)
        return error;

    process_describe(writer, p->runtime_version, p->context.attached);
    code_map_carry(writer);
    threads_repeat_names();
    deferred_name_clear_cache();
    logical_stack_clear();
    SOURCES_CALL(begin_segment, &p->context);
    return recording_writer_flush(writer);
}

static void note_missing_events(pipeline *p, bool runtime_is_ending)
{
    if (cameo_failed(sessions_failure()))
        source_note(&p->context, RECORDING_EVENT_NONE,
                    "events are missing: the runtime would not start an EventPipe session");
    bool has_wanted = false;
    RECORDING_FOR_EACH_EVENT (event)
        has_wanted |= agent_options_want(&p->options, event) &&
                      !recording_events[event].is_periodic && event != RECORDING_EVENT_COUNTERS;
    uint64_t since = providers_silent_since();
    uint64_t silence = since ? os_monotonic_time() - since : 0;
    if (runtime_is_ending && has_wanted && silence > MIN_NOTED_SILENCE)
        source_note(&p->context, RECORDING_EVENT_NONE,
                    "the runtime raises no events while ProcessExit handlers run, so the last "
                    "%.1f s have only cpu, wall, pauses and long waits",
                    (double)silence / OS_SECOND);
}

int pipeline_stop(pipeline *p, bool runtime_is_ending)
{
    recording_progress end = p->is_sampling ? progress_now(p) : (recording_progress){0};
    il_maps_stop();
    gate_close();
    p->is_gate_empty = gate_wait_until_empty(GATE_TIMEOUT);
    if (p->is_sampling) {
        note_missing_events(p, runtime_is_ending);
        deferred_samples_finish();
        SOURCES_CALL(finish, &p->context);
        threads_stop(p->context.writer);
    }
    signals_stop();

    if (p->is_sampling)
        write_samples(p);
    if (p->has_sources)
        SOURCES_CALL(stop, &p->context);
    deferred_name_clear_cache();
    logical_stack_clear();
    if (p->is_sampling)
        write_progress(p, end);
    return p->context.writer ? recording_writer_close(p->context.writer) : 0;
}

void pipeline_release(pipeline *p, bool runtime_is_ending)
{
    if (p->has_sessions)
        sessions_stop(runtime_is_ending);
    if (p->has_code_map && !runtime_is_ending)
        code_map_stop();
    if (p->is_gate_empty)
        free_buffers();
}
