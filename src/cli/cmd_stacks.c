// `cameo stacks`: attaches its agent, and prints what that finds, or else what /proc shows.
#include "cli/base/mapped_file.h"
#include "cli/base/message.h"
#include "cli/base/system.h"
#include "cli/load/watch.h"
#include "cli/process/process.h"
#include "cli/process/target_threads.h"
#include "cli/record/symbol_collector.h"
#include "cli/session/session.h"
#include "cli/stacks/analysis.h"
#include "cli/stacks/formats.h"
#include "cli/stacks/outside.h"
#include "ipc/profilers.h"
#include "report/symbols/symbol_cache.h"

#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MIN_WIDTH = 60,
    DEFAULT_WIDTH = 120,
    TIMEOUT_MS = 3000,
    MAX_SECONDS = 8, // for the agent, which needs so long only if a call of the runtime's hangs
};

typedef struct {
    const cli_args *args;
    int file; // in memory, so that nothing is left behind
    bool is_printed, has_succeeded, was_interrupted;
} stacks_run;

static bool prepare(void *context)
{
    stacks_run *r = context;
    r->file = memfd_create("cameo-stacks", MFD_CLOEXEC);
    return r->file >= 0 || cli_fail("check the limits on memory and open files",
                                    "cannot make a file in memory: %s", strerror(errno));
}

static int open_output(void *context, const cli_agent *agent)
{
    const stacks_run *r = context;
    return agent->index == 0 ? dup(r->file) : -1;
}

// The PDBs and libraries of a container have other paths here.
static void on_started(void *context, const cli_agent *agent)
{
    (void)context;
    cli_process process;
    if (cli_process_read(agent->pid, &process) == 0 && process.has_own_files) {
        record_symbol_collector *collector = record_symbol_collector_new(agent->pid, true);
        record_symbol_collector_poll(collector);
        record_symbol_collector_free(collector);
    }
    cli_process_free(&process);
}

static const char *explain_missing_threads(const stacks_run *r)
{
    if (cli_first_error())
        return cli_first_error();
    return r->was_interrupted ? "the command was interrupted"
                              : "the agent did not read them all in time";
}

static size_t find_width(void)
{
    struct winsize size;
    bool is_known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col >= MIN_WIDTH;
    return is_known ? size.ws_col : DEFAULT_WIDTH;
}

static void print(stacks_run *r)
{
    byte_range recording = {0};
    if (r->file >= 0)
        cli_map_file(dup(r->file), &recording);
    stacks_view view = stacks_view_read(recording, r->args->pid);
    if (!view.has_all_threads) {
        view.failure = explain_missing_threads(r);
        stacks_add_from_outside(&view);
    }
    stacks_analyse(&view);
    for (size_t i = 0; view.has_all_threads && i < view.p->warning_count; i++)
        cli_warning("%s", view.p->warnings[i]);
    if (view.thread_count && cli_flag(r->args, "json"))
        stacks_write_json(stdout, &view);
    else if (view.thread_count)
        stacks_write_text(stdout, &view, find_width());
    else if (!cli_has_printed_error())
        cli_fail("see its output", "process %d ended before its stacks were read", r->args->pid);
    r->has_succeeded = view.has_all_threads;
    if (fflush(stdout) != 0 && errno != EPIPE)
        r->has_succeeded = cli_fail("make room, or write to another file",
                                    "cannot write the stacks: %s", strerror(errno));
    r->is_printed = true;
    stacks_view_free(&view);
    cli_unmap_file(&recording);
}

// The agent has closed its file. The answer need not wait for the detach.
static void on_progress(void *context, const cli_agent *agent, const char *text)
{
    (void)agent, (void)text;
    stacks_run *r = context;
    r->was_interrupted = cli_watch_was_interrupted();
    if (!r->is_printed)
        print(r);
}

static bool on_finished(void *context)
{
    stacks_run *r = context;
    r->was_interrupted = cli_watch_was_interrupted();
    return true;
}

static bool is_dotnet(int pid)
{
    cli_process process;
    bool is = cli_process_read(pid, &process) == 0 && process.is_dotnet;
    cli_process_free(&process);
    return is;
}

static int run(const cli_args *args)
{
    if (!args->pid)
        return cli_usage_error(args, "there is no process: give -p PID");
    stacks_run r = {args, .file = -1};
    bool has_waiting_agent = cli_has_thread_named(args->pid, AGENT_WAITING_THREAD);
    cli_job job = {.library = "stacks",
                   .guid = AGENT_STACKS_GUID,
                   .settings = (const char *[]){NULL},
                   .duration_ns = MAX_SECONDS * CLI_SECOND,
                   .timeout_ms = TIMEOUT_MS,
                   .when_busy = has_waiting_agent ? CLI_BUSY_LOADS_COPY : CLI_BUSY_WAITS,
                   .context = &r,
                   .prepare = prepare,
                   .open_output = open_output,
                   .on_finished = on_finished,
                   .on_started = on_started,
                   .on_progress = on_progress};
    int status = cli_session_run(args, &job);
    if (!r.is_printed && (!cli_has_printed_error() || is_dotnet(args->pid)))
        print(&r);
    if (r.file >= 0)
        close(r.file);
    symbol_cache_free();
    return r.has_succeeded ? status : CLI_EXIT_FAILURE;
}

static const cli_option options[] = {
    {"pid", 'p', "PID", "the running process, by its id or its program's name"},
    {"json", 0, NULL, "all of it as one JSON object"},
    {0},
};

const cli_command cli_stacks_command = {
    .name = "stacks",
    .summary = "show what each thread and async method is doing now",
    .examples = "cameo stacks -p 1234\n"
                "cameo stacks -p shop --json\n",
    .usage = "-p PID [--json]",
    .details = "It names any deadlock or thread-pool starvation first, then gives each thread's\n"
               "stack and the lock that it waits for, and the suspended async methods. It does\n"
               "not pause the program, and works while `cameo record` runs.\n",
    .options = options,
    .run = run,
};
