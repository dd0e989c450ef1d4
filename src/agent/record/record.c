// The profiler behind `cameo record`: its steps for lifecycle.h, and its callbacks. At each tick
// the worker writes the queued samples, flushes the file and reports progress to the command. Each
// callback is passed to the parts that need it.
#include "agent/awaits/moves.h"
#include "agent/base/descriptor.h"
#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/base/seccomp.h"
#include "agent/base/worker.h"
#include "agent/code/code_map.h"
#include "agent/code/il_maps.h"
#include "agent/eventpipe/providers.h"
#include "agent/heap/epoch.h"
#include "agent/heap/learn.h"
#include "agent/host/fatal_signals.h"
#include "agent/host/lifecycle.h"
#include "agent/record/pipeline.h"
#include "agent/record/segments.h"
#include "agent/sampling/deferred_samples.h"
#include "agent/sampling/managed_threads.h"
#include "agent/sampling/signals.h"
#include "agent/sources/deferred_name.h"
#include "agent/sources/sources.h"
#include "ipc/profilers.h"
#include "recording/create.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    TICK_MS = 50,
    // For high rates, which fill the queue; for a program's first second, when it loads libraries
    // and starts threads; and while samples meet new classes.
    QUICK_TICK_MS = 10,
    QUICK_ABOVE_FREQUENCY = 1000,
    THROW_TICKS = 4, // that throws may bring forward, between two reports of progress
};

#define PROGRESS_PERIOD (500 * OS_MILLISECOND)

static pipeline recording;
static char own_path[RECORDING_PATH_SIZE]; // of an output that no command gave us
static atomic_int throw_ticks_left;

static bool open_own_output(const agent_settings *settings, agent_error *error)
{
    const char *path = agent_setting(settings, "CAMEO_OUTPUT");
    path = path ? path : "profile.cameo";
    int output = descriptor_mark(recording_create(path, getpid(), own_path));
    lifecycle_control()->output = output;
    if (output >= 0)
        return true;
    own_path[0] = '\0';
    return agent_fail(error,
                      "cannot create %.300s: %s\n"
                      "set CAMEO_OUTPUT to a file in a folder that the program can write to",
                      path, strerror(errno));
}

static bool prepare(cameo_scope *s, const agent_settings *settings, agent_error *error)
{
    recording = (pipeline){0};
    heap_epoch_on_resuming(); // the last recording may have ended in a suspension
    own_path[0] = '\0';
    return pipeline_plan(s, &recording, settings, error) &&
           (lifecycle_control()->output >= 0 || open_own_output(settings, error));
}

static bool start(cameo_scope *s, agent_error *error)
{
    agent_control *control = lifecycle_control();
    recording.context.scope = s;
    if (!pipeline_start(&recording, control->output, error))
        return false;
    agent_control_send(control, CHANNEL_STARTED, "%s", "");
    fatal_signals_start(control->attached, cameo_get_runtime_information(s).value.major);
    return true;
}

static void send_progress(uint64_t now)
{
    sample_totals totals = samples_totals();
    agent_control_send(lifecycle_control(), CHANNEL_PROGRESS,
                       "%" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64, now / OS_SECOND, totals.kept,
                       totals.lost, recording_writer_size(recording.context.writer));
}

// `wall` and `await` poll several times meanwhile. True when it is time to stop.
static bool wait_for_tick(int length_ms)
{
    if (!sources_have_poll())
        return lifecycle_wait(length_ms);
    for (int passed = 0; passed < length_ms; passed += SOURCE_POLL_MS) {
        uint64_t due = samples_now() + SOURCE_POLL_MS * OS_MILLISECOND / 2;
        if (lifecycle_wait(SOURCE_POLL_MS))
            return true;
        if (samples_now() < due) // it was woken for a tick
            return false;
        SOURCES_CALL(poll, &recording.context);
    }
    return false;
}

static void run(cameo_scope *s)
{
    const agent_options *options = &recording.options;
    recording.context.scope = s;
    threads_add_current(); // the agent's own time belongs in the profile too
    uint64_t end = options->duration_ns ? samples_now() + options->duration_ns : UINT64_MAX;
    agent_segments segments = {.start = samples_now()};
    for (uint64_t now = 0, next_progress = 0, written = 0; now < end;) {
        bool quick =
            now < OS_SECOND || options->frequency > QUICK_ABOVE_FREQUENCY || heap_learn_is_busy();
        if (wait_for_tick(quick ? QUICK_TICK_MS : TICK_MS))
            return;
        worker_clear_wake();
        pipeline_tick(&recording);
        bool goes_on = segments_tick(&segments, &recording);
        cameo_scope_close(s);
        if (!goes_on)
            return;

        now = samples_now();
        if (now >= next_progress) {
            threads_scan(recording.context.writer, true); // too slow for every tick
            if (pipeline_flush(&recording) != 0)
                return;
            send_progress(now);
            next_progress = now + PROGRESS_PERIOD;
            throw_ticks_left = THROW_TICKS;
        } else if (samples_totals().kept != written && pipeline_flush(&recording) != 0) {
            return;
        }
        written = samples_totals().kept;
    }
}

static void send_write_failure(int error)
{
    if (error == EBADF)
        agent_control_send(
            lifecycle_control(), CHANNEL_FAILED,
            "the recording stopped early: the program closed its descriptor\n"
            "attach with -p once the program has started; what was written can be read");
    else
        agent_control_send(lifecycle_control(), CHANNEL_FAILED,
                           "the recording stopped early: %s\n%s; what was written can be read",
                           strerror(error),
                           error == EFBIG ? "raise the limit on a file's size, `ulimit -f`"
                                          : "make room, or record to another disk");
}

static void stop(cameo_scope *s)
{
    recording.context.scope = s;
    throw_ticks_left = 0;
    if (!recording.is_sampling && own_path[0])
        unlink(own_path);
    if (fatal_signals_is_pending()) { // stopping may wait for the thread that took the signal
        pipeline_tick(&recording);
        pipeline_flush(&recording);
    }
    int error = pipeline_stop(&recording, lifecycle_is_shutting_down());
    if (error && recording.is_sampling)
        send_write_failure(error);
    fatal_signals_stop();
    pipeline_release(&recording, lifecycle_is_shutting_down());
}

// A thread that is still inside the gate may be about to make handles.
static bool must_stay(void)
{
    return !gate_wait_until_empty(0) || moves_has_handles();
}

static const lifecycle_steps steps = {
    .shutdown_timeout = 10 * OS_SECOND, // for a stuck disk
    .prepare = prepare,
    .start = start,
    .run = run,
    .stop = stop,
    .must_stay = must_stay,
};

static cameo_hr initialize(cameo_scope *s)
{
    seccomp_start(false);
    return lifecycle_initialize(s, &steps, &(agent_settings){.attached = false});
}

static cameo_hr initialize_for_attach(cameo_scope *s, cameo_bytes data)
{
    seccomp_start(true);
    return lifecycle_initialize(s, &steps,
                                &(agent_settings){true, (const char *)data.data, data.size});
}

static cameo_hr module_load_finished(cameo_scope *s, cameo_module_id module, cameo_hr status)
{
    if (cameo_succeeded(status))
        code_map_on_module_loaded(s, module);
    return CAMEO_OK;
}

static cameo_hr module_unload_started(cameo_scope *s, cameo_module_id module)
{
    deferred_name_on_unload();
    code_map_on_module_unloading(s, module);
    heap_learn_on_unload(module); // after it, since an attach may just be adding the module
    return CAMEO_OK;
}

static cameo_hr class_load_finished(cameo_scope *s, cameo_class_id id, cameo_hr status)
{
    if (cameo_succeeded(status) && gate_enter()) {
        if (heap_learn_on_class_loaded(s, id))
            worker_wake();
        gate_leave();
    }
    return CAMEO_OK;
}

static cameo_hr runtime_suspend_started(cameo_scope *s, cameo_suspend_reason reason)
{
    (void)s;
    code_map_on_suspending(reason);
    heap_learn_on_suspending(reason);
    if (gate_enter()) {
        SOURCES_CALL(on_suspending, reason);
        gate_leave();
    }
    return CAMEO_OK;
}

static cameo_hr runtime_suspend_finished(cameo_scope *s)
{
    (void)s;
    heap_epoch_on_suspended();
    return CAMEO_OK;
}

static cameo_hr garbage_collection_started(cameo_scope *s, int32_t generations,
                                           const cameo_bool32 *collected, cameo_gc_reason reason)
{
    (void)reason;
    unsigned oldest = 0;
    while ((int32_t)oldest + 1 < generations && collected[oldest + 1])
        oldest++;
    if (gate_enter()) {
        SOURCES_CALL(on_collection, s, oldest);
        gate_leave();
    }
    return CAMEO_OK;
}

static cameo_hr garbage_collection_finished(cameo_scope *s)
{
    if (gate_enter()) {
        SOURCES_CALL(on_collected, s);
        gate_leave();
    }
    return CAMEO_OK;
}

static cameo_hr runtime_resume_started(cameo_scope *s)
{
    moves_on_resuming(s);
    heap_epoch_on_resuming();
    if (gate_enter()) {
        deferred_samples_on_resuming();
        SOURCES_CALL(on_resuming, );
        gate_leave();
    }
    return CAMEO_OK;
}

static cameo_hr runtime_resume_finished(cameo_scope *s)
{
    (void)s;
    code_map_on_resumed();
    heap_learn_on_resumed();
    if (gate_enter()) {
        SOURCES_CALL(on_resumed, );
        gate_leave();
    }
    return CAMEO_OK;
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    if (event->id == CLR_EXCEPTION_THROWN)
        signals_prepare_thread();
    code_map_on_runtime_event(event);
    if (gate_enter()) {
        SOURCES_CALL(on_runtime_event, s, event);
        gate_leave();
    }
}

// Events arrive on the thread that raised them.
static cameo_hr event_delivered(cameo_scope *s, const cameo_event *event)
{
    provider_kind provider = providers_on_event(s, event->provider);
    if (provider == PROVIDER_PRIVATE)
        il_maps_on_private_event(event);
    if (provider == PROVIDER_PUBLIC)
        on_runtime_event(s, event);
    if (provider == PROVIDER_HOSTING && gate_enter()) {
        SOURCES_CALL(on_hosting_event, s, event);
        gate_leave();
    }
    // A throw brings the next write forward. If nothing catches the exception, the runtime prints
    // it and aborts without notifying a profiler.
    if (event->id == CLR_EXCEPTION_THROWN &&
        atomic_load_explicit(&throw_ticks_left, memory_order_relaxed) > 0 && throw_ticks_left-- > 0)
        worker_wake();
    return CAMEO_OK;
}

const cameo_profiler agent_record_profiler = {
    .guid = CAMEO_GUID(AGENT_RECORD_GUID),
    LIFECYCLE_CALLBACKS,
    .initialize = initialize,
    .initialize_for_attach = initialize_for_attach,
    .profiler_attach_complete = lifecycle_attach_complete,
    .module_load_finished = module_load_finished,
    .module_unload_started = module_unload_started,
    .class_load_finished = class_load_finished,
    .runtime_suspend_started = runtime_suspend_started,
    .runtime_suspend_finished = runtime_suspend_finished,
    .garbage_collection_started = garbage_collection_started,
    .garbage_collection_finished = garbage_collection_finished,
    .runtime_resume_started = runtime_resume_started,
    .runtime_resume_finished = runtime_resume_finished,
    .thread_assigned_to_os_thread = managed_thread_started,
    .thread_name_changed = managed_thread_named,
    .thread_destroyed = managed_thread_destroyed,
    .event_pipe_event_delivered = event_delivered,
};
