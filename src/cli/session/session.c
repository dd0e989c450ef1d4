// Gets the agent into a program by launch or by attach.
#include "cli/session/session.h"

#include "cli/base/install.h"
#include "cli/base/mapped_file.h"
#include "cli/base/path.h"
#include "cli/load/attach.h"
#include "cli/load/launch.h"
#include "cli/load/watch.h"
#include "cli/process/target_files.h"
#include "cli/session/pending_detach.h"
#include "util/command/memory.h"

#include <stdlib.h>

struct cli_session {
    char *const *program; // NULL with -p
    cli_process process;
    char *agent_path;
    cli_profiler agent;
    cli_launch *launch;
    bool is_attached;
    bool told_to_stop;
    int failure_status;
};

static char *find_agent(const cli_session *session)
{
    if (!session->program) {
        // Under an emulator or a loader, the runtime says more than the executable does.
        cli_binary runtime = cli_describe_file(cli_target_open_runtime(&session->process));
        return cli_find_agent(runtime.libc ? &runtime : &session->process.executable);
    }
    char *file = cli_find_program(session->program[0]);
    cli_binary program = cli_describe_path(file);
    free(file);
    return cli_find_agent(&program);
}

cli_session *cli_session_open(const cli_args *args, int *exit_status)
{
    const char *pid = cli_value(args, "pid");
    if (pid && args->program) {
        *exit_status = cli_usage_error(args, "both -p and a command were given: choose one");
        return NULL;
    }
    if (!pid && !args->program) {
        *exit_status = cli_usage_error(args, "there is no program: give -p PID, or -- CMD");
        return NULL;
    }
    cli_session *session = memory_new(1, sizeof *session);
    session->program = args->program;
    session->failure_status = CLI_EXIT_FAILURE;
    if ((!pid || cli_attach_open(pid, &session->process)) &&
        (session->agent_path = find_agent(session)))
        return session;
    *exit_status = cli_session_close(session);
    return NULL;
}

const cli_process *cli_session_process(const cli_session *session)
{
    return session->program ? NULL : &session->process;
}

static bool launch(cli_session *session, const cli_session_request *request)
{
    // The agent leaves the main slot free in either case. Naming it as the main profiler works from
    // any path, so the list is used only when that name is taken.
    const char *enabled = getenv("CORECLR_ENABLE_PROFILING");
    const char *enabled_since_11 = getenv("DOTNET_ENABLE_PROFILING");
    cli_launch_request how = {
        .profiler = &session->agent,
        .program = session->program,
        .variables = request->variables,
        .notification_only = (enabled && *enabled) || (enabled_since_11 && *enabled_since_11),
    };
    session->launch = cli_launch_start(&how, &session->failure_status);
    return session->launch != NULL;
}

static bool attach(cli_session *session, const cli_session_request *request)
{
    if (!cli_wait_for_pending_detach(session->process.pid))
        return false;
    cli_watch_attach(&session->process);
    session->is_attached = cli_attach(&session->process, &session->agent, request->client_data,
                                      request->client_data_size, CLI_ATTACH_DEFAULT_TIMEOUT_MS);
    if (!session->is_attached)
        cli_watch_finish();
    return session->is_attached;
}

bool cli_session_start(cli_session *session, const cli_session_request *request)
{
    if (!cli_profiler_open(session->agent_path, request->guid, &session->agent))
        return false;
    session->agent.is_agent = true;
    return session->program ? launch(session, request) : attach(session, request);
}

static cli_wake check(cli_session *session)
{
    if ((!session->launch && !session->is_attached) || cli_watch_has_ended())
        return CLI_WAKE_ENDED;
    if (session->told_to_stop || !cli_watch_was_interrupted())
        return CLI_WAKE_POLL;
    session->told_to_stop = true;
    return CLI_WAKE_STOP;
}

cli_wake cli_session_wait(cli_session *session, struct pollfd *channels, size_t count,
                          int timeout_ms)
{
    cli_wake wake = check(session);
    cli_watch_poll(channels, count, wake == CLI_WAKE_POLL ? timeout_ms : 0);
    return wake != CLI_WAKE_POLL ? wake : check(session);
}

int cli_session_close(cli_session *session)
{
    int status = session->launch        ? cli_launch_finish(session->launch)
                 : session->is_attached ? cli_watch_finish()
                                        : session->failure_status;
    cli_process_free(&session->process);
    cli_profiler_free(&session->agent);
    free(session->agent_path);
    free(session);
    return status;
}
