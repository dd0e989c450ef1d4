// Loads the agent by launch or by attach, and runs the loop that waits on it and on the program.
#include "cli/session/session.h"

#include "cli/base/install.h"
#include "cli/base/mapped_file.h"
#include "cli/base/path.h"
#include "cli/base/system.h"
#include "cli/load/attach.h"
#include "cli/load/launch.h"
#include "cli/load/watch.h"
#include "cli/process/target_files.h"
#include "cli/process/target_threads.h"
#include "util/command/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SETTINGS = 64,
    ATTACH_POLL_MS = 10,
};

typedef struct {
    char *const *program; // NULL with -p
    cli_process process;  // with -p
    const char *agent_path;
    cli_profiler agent;
    cli_agents agents;
    cli_launch launch;
    atomic_bool attaching;
    bool program_ended;
    int failure_status; // if the agent is not loaded
} session;

static const char *find_agent(const session *s, const cli_job *job)
{
    const char *name = job->library ? job->library : "agent";
    if (!s->program) {
        // Under an emulator or a loader, the runtime says more than the executable does.
        cli_binary runtime = cli_describe_file(cli_target_open_runtime(&s->process));
        return cli_find_agent(name, runtime.libc ? &runtime : &s->process.executable);
    }
    cli_binary program = cli_describe_path(cli_find_program(s->program[0]));
    return cli_find_agent(name, &program);
}

static bool launch(session *s, const char *const *settings)
{
    // The agent leaves the main slot free in either case. Naming it as the main profiler works from
    // any path, so the list is used only when that name is taken.
    const char *enabled = getenv("CORECLR_ENABLE_PROFILING");
    const char *enabled_since_11 = getenv("DOTNET_ENABLE_PROFILING");
    cli_launch_request request = {
        .profiler = &s->agent,
        .program = s->program,
        .variables = settings,
        .notification_only = (enabled && *enabled) || (enabled_since_11 && *enabled_since_11),
    };
    return cli_launch_start(&s->launch, &request, &s->failure_status);
}

// The runtime answers an attach only after the agent has had our answer, so a second thread gives
// that. The first thread leaves `agents` alone meanwhile.
static void *serve_while_attaching(void *argument)
{
    session *s = argument;
    while (s->attaching && s->agents.accepted == 0)
        if (poll(s->agents.waits, s->agents.wait_count, ATTACH_POLL_MS) > 0)
            cli_agents_serve(&s->agents);
    return NULL;
}

// The settings are the client data, each with its NUL.
static bool request_attach(session *s, const char *const *settings)
{
    char *data = NULL;
    size_t size = 0;
    for (; *settings; settings++)
        for (size_t i = 0, length = strlen(*settings); i <= length; i++)
            APPEND(data, size, (*settings)[i]);
    cli_watch_attach(&s->process);
    uint32_t timeout_ms = s->agents.job->timeout_ms;
    bool ok = cli_attach(&s->process, &s->agent, data, size,
                         timeout_ms ? timeout_ms : CLI_ATTACH_DEFAULT_TIMEOUT_MS);
    if (!ok)
        cli_watch_finish();
    free(data);
    return ok;
}

static bool attach(session *s, const char *const *settings)
{
    pthread_t server;
    s->attaching = true;
    const cli_job *job = s->agents.job;
    if ((!job->timeout_ms && !cli_wait_for_pending_detach(s->process.pid)) ||
        !cli_start_thread(&server, serve_while_attaching, s))
        return false;
    bool ok = request_attach(s, settings);
    s->attaching = false;
    pthread_join(server, NULL);
    cli_agents_close_listener(&s->agents);
    if (job->timeout_ms && job->duration_ns) // even if the agent never starts
        s->agents.deadline_ns = cli_now_ns() + job->duration_ns;
    return ok;
}

static bool start(session *s, const cli_job *job)
{
    if (!cli_agents_listen(&s->agents, job, s->program ? NULL : &s->process) ||
        !cli_profiler_open(s->agent_path, job->guid, &s->agent))
        return false;
    s->agent.is_agent = true;
    s->agent.when_busy = job->when_busy;
    const char *settings[1 + MAX_SETTINGS + 1] = {s->agents.listener.setting};
    for (size_t i = 0; i < MAX_SETTINGS && job->settings[i]; i++)
        settings[1 + i] = job->settings[i];
    return s->program ? launch(s, settings) : attach(s, settings);
}

static bool must_stop(session *s)
{
    s->program_ended = cli_watch_has_ended();
    return s->program_ended || (!s->agents.stopping && cli_watch_was_interrupted());
}

static void wait_for_input(session *s)
{
    cli_agents *all = &s->agents;
    int timeout = all->deadline_ns ? cli_ms_until(all->deadline_ns) : -1;
    for (size_t i = 0; i < all->wait_count; i++)
        all->waits[i].revents = 0;
    if (s->program_ended) {
        poll(all->waits, all->wait_count, timeout);
        return;
    }
    bool stops = must_stop(s);
    cli_watch_poll(all->waits, all->wait_count, stops ? 0 : timeout);
    if (stops || must_stop(s))
        cli_agents_stop(all);
}

// False if some agent never closed its file.
static bool serve_until_stopped(session *s)
{
    cli_agents *all = &s->agents;
    while (all->wait_count > 1 || all->listener.socket >= 0) {
        if (!all->deadline_ns || cli_now_ns() < all->deadline_ns) {
            wait_for_input(s);
            cli_agents_serve(all);
        } else if (all->stopping) {
            break;
        } else {
            cli_agents_stop(all);
        }
    }
    return cli_agents_close(all);
}

static int run(session *s, const cli_job *job)
{
    bool is_loaded = start(s, job);
    if (!is_loaded)
        cli_agents_stop(&s->agents); // an agent that refused to attach may have sent the reason
    s->program_ended = !is_loaded;

    bool ok = serve_until_stopped(s) && job->on_finished(job->context) && !s->agents.failed;
    if (!is_loaded)
        return s->failure_status;
    bool was_stopped = s->agents.stopping && !s->program_ended;
    if (ok && !s->program && !s->agents.has_started && !was_stopped) {
        cli_error("process %d ended before the agent had started", s->process.pid);
        cli_fix("for a program that runs only briefly, let cameo start it");
        ok = false;
    }
    int status = s->program ? cli_launch_finish(&s->launch) : cli_watch_finish();
    return status == CLI_EXIT_OK && !ok ? CLI_EXIT_FAILURE : status;
}

int cli_session_run(const cli_args *args, const cli_job *job)
{
    if (cli_flag(args, "pid") && args->program)
        return cli_usage_error(args, "both -p and a command were given: choose one");
    if (!args->pid && !args->program)
        return cli_usage_error(args, "there is no program: give -p PID, or -- CMD");
    session s = {.program = args->program, .failure_status = CLI_EXIT_FAILURE};
    if (args->program || cli_attach_open(args->pid, &s.process))
        s.agent_path = find_agent(&s, job);
    int status = s.agent_path && job->prepare(job->context) ? run(&s, job) : CLI_EXIT_FAILURE;
    cli_process_free(&s.process);
    return status;
}
