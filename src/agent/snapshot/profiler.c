// Its steps for lifecycle.h, and its callbacks. The worker only listens to the command: starting a
// session and forcing a collection each make a thread managed, so helper threads do them.
#include "agent/snapshot/profiler.h"

#include "agent/base/descriptor.h"
#include "agent/base/seccomp.h"
#include "agent/base/worker.h"
#include "agent/host/event_session.h"
#include "agent/host/lifecycle.h"
#include "agent/snapshot/collection.h"
#include "agent/snapshot/runtime_data.h"
#include "agent/snapshot/snapshot.h"
#include "agent/snapshot/threads.h"
#include "agent/unwind/memory.h"
#include "ipc/profilers.h"

#include <inttypes.h>

enum {
    FIRST_RUNTIME = 8,
    MAX_ATTEMPTS = 3,
    POLL_MS = 5,
    OTHER_DUMP_POLLS = 600,
    OUTPUT_POLLS = 2000,
};

static snapshot current;
static event_session session;

static bool prepare(cameo_scope *s, const agent_settings *settings, agent_error *error)
{
    current = (snapshot){.why_in_pause = agent_setting(settings, "CAMEO_NO_CLONE") ? "" : NULL};
    session = (event_session){.provider_count = 1};
    runtime_data_start();
    cameo_runtime_info runtime = cameo_get_runtime_information(s).value;
    return runtime.major >= FIRST_RUNTIME ||
           agent_fail(error,
                      "a heap snapshot needs .NET %d or later, and the program runs on %s\n"
                      "use dotnet-gcdump, or move the program to a newer runtime",
                      FIRST_RUNTIME, runtime.version);
}

// False if it is time to stop.
static bool wait_a_while(void)
{
    worker_clear_wake();
    if (lifecycle_wait(POLL_MS)) {
        current.must_stop = true;
        worker_rename(AGENT_DETACHING_THREAD); // if the command was killed, the next one waits
    }
    return !current.must_stop;
}

// False at shutdown, when they may never return.
static bool wait_for_helpers(void)
{
    while (!helper_thread_wait(current.must_stop ? POLL_MS * OS_MILLISECOND : 0))
        if (!wait_a_while() && lifecycle_is_shutting_down())
            return false;
    return true;
}

// The keyword is the same for all sessions. Clearing it would cut another tool's heap dump short.
static bool has_other_dump(const _Atomic uint64_t *keywords)
{
    return keywords && *keywords & HEAP_COLLECT_KEYWORD;
}

static bool start_session(cameo_scope *s)
{
    for (int i = 0; i < OTHER_DUMP_POLLS && wait_a_while(); i++)
        if (i % 10 == 0 && !has_other_dump(runtime_data_find_keywords()))
            break;
    session.providers[0] = (cameo_provider_config){.name = u"" CAMEO_RUNTIME_PROVIDER,
                                                   .keywords = COLLECTION_KEYWORDS,
                                                   .level = CAMEO_EVENT_LEVEL_INFORMATIONAL};
    cameo_hr_ignore(event_session_start(s, &session, true));
    if (!wait_for_helpers() || current.must_stop)
        return false;
    if (session.failure)
        return agent_fail(&current.error,
                          "cannot start an EventPipe session: %s\nend other tools' sessions",
                          cameo_hr_message((cameo_hr){session.failure}));
    _Atomic uint64_t *keywords = runtime_data_find_keywords();
    current.keywords = has_other_dump(keywords) ? NULL : keywords;
    if (!current.why_in_pause && has_other_dump(keywords))
        current.why_in_pause = "another tool has asked for heap dumps too";
    if (!current.why_in_pause && !(current.keywords && runtime_data_has_profilers()))
        current.why_in_pause = "this runtime's walk cannot be moved to a clone";
    return true;
}

// The command empties its file, and gives a new socket.
static bool renew_output(agent_control *control)
{
    descriptor_close(control->output);
    control->output = -1;
    agent_control_send(control, CHANNEL_NEXT, "%s", "");
    for (int i = 0; i < OUTPUT_POLLS && control->next_output < 0 && wait_a_while(); i++)
        continue;
    control->output = control->next_output;
    control->next_output = -1;
    return control->output >= 0 ||
           agent_fail(&current.error,
                      "the snapshot had to start again, and cameo gave no new file\n"
                      "do not suspend cameo");
}

static bool attempt(agent_control *control)
{
    current.socket = control->output;
    if (helper_thread_start(snapshot_take, &current))
        return wait_for_helpers();
    current.outcome = SNAPSHOT_FAILED;
    return agent_fail(&current.error,
                      "cannot start a thread\ncheck the program's limits on memory and threads");
}

static void run(cameo_scope *s)
{
    agent_control *control = lifecycle_control();
    agent_control_send(control, CHANNEL_STARTED, "%s", "");
    collection_start_watching();
    memory_open();
    bool goes_on = snapshot_check_room(&current) && start_session(s);
    for (int i = 1; goes_on; i++)
        goes_on = attempt(control) && current.outcome == SNAPSHOT_TRY_AGAIN && i < MAX_ATTEMPTS &&
                  !current.must_stop && renew_output(control);
    if (!helper_thread_wait(0))
        return;
    memory_close();
    bool is_taken = current.outcome == SNAPSHOT_TAKEN;
    if (!is_taken && !current.must_stop && current.error.text[0])
        agent_control_send(control, CHANNEL_FAILED, "%s", current.error.text);
    agent_control_send(control, CHANNEL_PROGRESS,
                       "%d %" PRIu32 " %" PRIu64 " %" PRIu64 " %" PRIu64 " %s", is_taken,
                       current.collections, current.pause, current.objects, current.references,
                       current.why_in_pause ? current.why_in_pause : "");
}

// If the keyword stayed on, a collection that someone else forces would have a walk for nothing.
static void stop_session(cameo_scope *s, void *unused)
{
    (void)unused;
    event_session_stop(s, &session);
    if (current.keywords && !has_other_dump(current.keywords))
        *current.keywords &= ~HEAP_DUMP_KEYWORD;
}

static void stop(cameo_scope *s)
{
    (void)s;
    worker_rename(AGENT_DETACHING_THREAD);
    if (session.id.value && !lifecycle_is_shutting_down())
        helper_thread_finish(stop_session, NULL);
}

static const lifecycle_steps steps = {
    .needs_command = true,
    .shutdown_timeout = OS_SECOND,
    .prepare = prepare,
    .run = run,
    .stop = stop,
};

static cameo_hr initialize_for_attach(cameo_scope *s, cameo_bytes data)
{
    seccomp_start(true);
    return lifecycle_initialize(s, &steps,
                                &(agent_settings){true, (const char *)data.data, data.size});
}

static cameo_hr thread_destroyed(cameo_scope *s, cameo_thread_id thread)
{
    (void)s;
    paused_threads_on_destroyed(thread);
    return CAMEO_OK;
}

const cameo_profiler agent_heap_profiler = {
    .guid = CAMEO_GUID(AGENT_HEAP_GUID),
    LIFECYCLE_CALLBACKS,
    .initialize_for_attach = initialize_for_attach,
    .profiler_attach_complete = lifecycle_attach_complete,
    .module_load_finished = snapshot_on_module_loaded,
    .module_unload_started = snapshot_on_module_unloading,
    .thread_destroyed = thread_destroyed,
    .runtime_suspend_started = collection_on_suspending,
    .runtime_resume_finished = collection_on_resumed,
    .garbage_collection_started = collection_on_started,
    .garbage_collection_finished = collection_on_finished,
    .event_pipe_event_delivered = collection_on_event,
};
