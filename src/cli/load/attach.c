// Loads a profiler into a running process.
#include "cli/load/attach.h"

#include "cli/base/platform_text.h"
#include "cli/base/system.h"
#include "cli/load/attach_message.h"
#include "cli/load/environment.h"
#include "cli/load/library_path.h"
#include "cli/process/diagnostics.h"
#include "cli/process/target_files.h"

#include <errno.h>
#include <string.h>

enum {
    START_UP_MS = 2000, // how long a new process may take to load the runtime
    RETRY_MS = 20,
};

static void explain_no_channel(const cli_process *process, cli_diagnostics_state state)
{
    const char *variable = cli_environment_find_disabling(process, "_IPC");
    if (state == CLI_DIAGNOSTICS_DELETED) {
        cli_error("the diagnostics socket of process %d has been deleted", process->pid);
        cli_fix("restart the program, with a TMPDIR that nothing cleans while it runs");
    } else if (variable) {
        cli_error("process %d has diagnostics turned off, by %s=0", process->pid, variable);
        cli_fix("restart it without that variable");
    } else if (state == CLI_DIAGNOSTICS_PATH_TOO_LONG) {
        cli_error("process %d has no diagnostics socket: its TMPDIR, of %zu bytes, is too long "
                  "for a socket's address",
                  process->pid, strlen(process->temp_folder));
        cli_fix(
            "restart it with diagnostics on and a TMPDIR of up to 60 bytes; or let cameo start it");
    } else {
        cli_error("process %d has no diagnostics " CLI_SOCKET " in %s", process->pid,
                  process->temp_folder);
        cli_fix(CLI_SOCKET_MISSING_FIX);
    }
}

static bool check_process(const cli_process *process)
{
    if (!process->is_dotnet && process->executable.is_native_aot)
        return cli_fail("build it without PublishAot, or use a native profiler such as perf",
                        "process %d is a NativeAOT program, which has no profiling API",
                        process->pid);
    if (!process->is_dotnet)
        return cli_fail("`cameo ps` lists the .NET processes",
                        "process %d is not .NET: it is `%.80s`", process->pid,
                        process->command_line);
    if (process->is_stopped) {
        cli_error("process %d is stopped, so it cannot answer", process->pid);
        cli_fix("resume it: `kill -CONT %d`, or continue in its debugger", process->pid);
        return false;
    }
    cli_diagnostics_state state = cli_diagnostics_check(process);
    if (state != CLI_DIAGNOSTICS_OPEN)
        explain_no_channel(process, state);
    return state == CLI_DIAGNOSTICS_OPEN;
}

static bool is_starting(int pid)
{
    cli_process process;
    bool starting = cli_process_read(pid, &process) == 0 && process.age_ms < START_UP_MS &&
                    !(process.is_dotnet && cli_diagnostics_check(&process) == CLI_DIAGNOSTICS_OPEN);
    cli_process_free(&process);
    return starting;
}

bool cli_attach_open(int pid, cli_process *process)
{
    while (is_starting(pid))
        cli_sleep_ms(RETRY_MS);
    return cli_process_open(pid, process) && check_process(process);
}

typedef struct {
    const cli_process *process;
    const cli_profiler *profiler;
    cli_attach_request request;
    cameo_hr answer;
} attempt;

static void explain_no_answer(const attempt *attach, int error)
{
    int pid = attach->process->pid;
    if (error == ETIMEDOUT) {
        cli_error("process %d did not answer within %g s; the profiler may still load", pid,
                  attach->request.timeout_ms / 1000.0);
        cli_fix("see whether the process is frozen, or the profiler's InitializeForAttach is slow");
    } else if (error == EINTR) {
        cli_error("interrupted while waiting for process %d; the profiler may still load", pid);
        cli_fix("see whether the process is frozen, or the profiler's InitializeForAttach is slow");
    } else if (error == EPERM) {
        cli_error("the diagnostics " CLI_SOCKET " of process %d is held by another process", pid);
        cli_fix(CLI_SOCKET_TAKEN_FIX);
    } else if (error == EPIPE || !cli_process_is_alive(attach->process)) {
        cli_error("process %d ended, or closed the connection, before it answered", pid);
        cli_fix("see its output: it may have finished, or the profiler may have crashed it");
    } else {
        cli_error("cannot reach the diagnostics " CLI_SOCKET " of process %d: %s", pid,
                  strerror(error));
        cli_fix("run cameo as the process's owner, or " CLI_AS_ROOT);
    }
}

static bool is_busy(const attempt *attach)
{
    return cameo_hr_equal(attach->answer, CAMEO_E_PROFILER_ALREADY_ACTIVE);
}

/// Asks the runtime to load `path`. Returns false, having explained, if there was no answer.
static bool request_attach(attempt *attach, const char *path)
{
    static uint8_t message[CLI_ATTACH_MAX_REQUEST];
    size_t size = 0;
    attach->request.path = path;
    cameo_hr hr = cli_attach_encode(&attach->request, message, &size);
    if (cameo_hr_equal(hr, CAMEO_E_LIMIT))
        return cli_fail("put the data in a file, and send that file's path",
                        "the client data is %zu bytes too long: a request holds %d, with the path",
                        size - CLI_ATTACH_MAX_REQUEST, CLI_ATTACH_MAX_REQUEST);
    if (cameo_failed(hr))
        return cli_fail("move the library to another path",
                        "the runtime cannot be given the path %s, which is not UTF-8", path);
    // The socket appears a little before it listens, and that before the runtime takes a profiler.
    for (uint64_t deadline = cli_now_ns() + START_UP_MS * UINT64_C(1000000);;) {
        uint8_t reply[CLI_ATTACH_REPLY_SIZE];
        int error = cli_diagnostics_exchange(attach->process, message, size, reply, sizeof reply,
                                             attach->request.timeout_ms);
        if (error == ECONNREFUSED && cli_ms_until(deadline)) {
            cli_sleep_ms(RETRY_MS);
            continue;
        }
        if (error) {
            explain_no_answer(attach, error);
            return false;
        }
        attach->answer = cli_attach_decode(reply);
        bool may_change = cameo_hr_equal(attach->answer, CAMEO_E_NOT_YET_AVAILABLE) ||
                          (is_busy(attach) && attach->profiler->when_busy == CLI_BUSY_WAITS);
        if (!may_change || !cli_ms_until(deadline))
            return true;
        cli_sleep_ms(RETRY_MS);
    }
}

static bool could_not_load(const attempt *attach)
{
    return cameo_hr_equal(attach->answer, CAMEO_E_MOD_NOT_FOUND);
}

static bool needs_copy(const attempt *attach)
{
    return could_not_load(attach) || (is_busy(attach) && attach->profiler->when_busy);
}

static cli_offer_result offer(void *context, const char *path)
{
    return !request_attach(context, path) ? CLI_OFFER_FAILED
           : needs_copy(context)          ? CLI_OFFER_NOT_LOADED
                                          : CLI_OFFER_ANSWERED;
}

static void explain_load_failure(const attempt *attach)
{
    cli_problem problem = cli_profiler_compare(attach->profiler, &attach->process->executable);
    if (!problem.cause)
        problem = cli_profiler_probe(attach->profiler);
    if (problem.cause)
        cli_problem_print(problem);
    else
        cli_fail(CLI_CANNOT_LOAD_FIX, "process %d cannot load %s, though this system can",
                 attach->process->pid, cli_profiler_name(attach->profiler));
}

/// The kit declines another GUID with the same status that an Initialize may decline with.
static bool was_wrong_guid(const attempt *attach)
{
    const cli_profiler *profiler = attach->profiler;
    if (cameo_hr_equal(attach->answer, CAMEO_E_PROFILER_CANCEL_ACTIVATION))
        return !profiler->is_agent && *profiler->own_guid.text &&
               strcmp(profiler->own_guid.text, profiler->guid.text) != 0;
    return cameo_hr_equal(attach->answer, CAMEO_E_CLASSNOTAVAILABLE);
}

static void explain_refusal(const attempt *attach)
{
    int pid = attach->process->pid;
    cameo_hr answer = attach->answer;
    if (could_not_load(attach)) {
        explain_load_failure(attach);
    } else if (was_wrong_guid(attach)) {
        cli_problem_print(cli_profiler_wrong_guid(attach->profiler));
    } else if (is_busy(attach) && attach->profiler->when_busy) {
        cli_error("process %d has no room for another profiler", pid);
        cli_fix("try again once its runtime has resumed, and so can detach the earlier ones");
    } else if (is_busy(attach) && attach->profiler->is_agent &&
               strstr(cli_profiler_name(attach->profiler), "-heap")) {
        cli_error("a snapshot of process %d is being taken already", pid);
        cli_fix("wait for that `cameo heap` to end, and try again");
    } else if (is_busy(attach) && attach->profiler->is_agent) {
        cli_error("process %d is being traced or recorded already", pid);
        cli_fix("end that `cameo trace` or `cameo record`, and try again");
    } else if (is_busy(attach)) {
        cli_error("process %d already has a profiler in the slot that this one needs", pid);
        cli_fix("wait for that one to detach, or restart the program; a profiler that sets "
                "load_as_notification_only can load beside another");
    } else if (cameo_hr_equal(answer, CAMEO_E_PROFILER_NOT_ATTACHABLE)) {
        cli_error("%s does not support attaching", cli_profiler_name(attach->profiler));
        cli_fix("start the program under it, with `cameo run`");
    } else if (cameo_hr_equal(answer, CAMEO_E_NOT_YET_AVAILABLE) ||
               cameo_hr_equal(answer, CAMEO_E_RUNTIME_UNINITIALIZED)) {
        cli_error("the runtime in process %d is still starting, or is shutting down", pid);
        cli_fix("try again once it runs; DOTNET_DiagnosticPorts can hold it at start-up");
    } else if (cameo_hr_equal(answer, CAMEO_E_UNKNOWN_COMMAND) ||
               cameo_hr_equal(answer, CAMEO_E_UNKNOWN_MAGIC)) {
        cli_error("the runtime in process %d does not understand a request to attach", pid);
        cli_fix("run the program on .NET 6 or later");
    } else {
        cli_profiler_explain_failure(attach->profiler, "InitializeForAttach", answer);
    }
}

bool cli_attach(const cli_process *process, const cli_profiler *profiler, const void *data,
                size_t data_size, uint32_t timeout_ms)
{
    if (!cli_profiler_check_os(profiler))
        return false;
    attempt attach = {.process = process,
                      .profiler = profiler,
                      .request = {profiler->guid, NULL, {data, data_size}, timeout_ms}};
    bool is_shared = cli_target_shares(process, profiler->path);
    if (is_shared && !request_attach(&attach, cli_uncached_path(process, profiler->path)))
        return false;
    // The process's user may still have no permission to read a shared path.
    if ((!is_shared || needs_copy(&attach)) &&
        cli_offer_copy(process, profiler, offer, &attach) == CLI_OFFER_FAILED)
        return false;
    if (cameo_failed(attach.answer))
        explain_refusal(&attach);
    return cameo_succeeded(attach.answer);
}
