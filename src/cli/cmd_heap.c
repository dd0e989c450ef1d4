// `cameo heap`: takes a snapshot of a running program's managed heap, and says what fills it.
#include "cli/base/message.h"
#include "cli/load/watch.h"
#include "cli/record/files.h"
#include "cli/record/receiver.h"
#include "cli/session/session.h"
#include "ipc/profilers.h"
#include "util/command/str.h"
#include "util/command/units.h"
#include "util/memory_room.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// At most, what finding the dominators takes, in bytes.
enum {
    ANALYSIS_BASE = 32 << 20,
    ANALYSIS_PER_OBJECT = 42,
    ANALYSIS_PER_REFERENCE = 14,
};

// The agent's last message: these numbers, and the text.
typedef struct {
    uint64_t is_taken, collections, pause, objects, references;
    const char *why_in_pause;
} agent_report;

typedef struct {
    const cli_args *args;
    record_files files;
    record_receiver receiver;
    int next_socket;
    agent_report report;
    bool is_finished, has_succeeded;
} heap_job;

static bool prepare(void *context)
{
    heap_job *job = context;
    if (!record_files_open(&job->files, cli_value(job->args, "output"), "heap"))
        return false;
    cli_note("this forces one full garbage collection in process %d, which pauses it",
             job->args->pid);
    return true;
}

static int open_output(void *context, const cli_agent *agent)
{
    heap_job *job = context;
    job->files.files[0].pid = agent->pid;
    return agent->index ? -1 : record_receiver_start(&job->receiver, job->files.main_fd);
}

// An attempt has failed, and the agent starts again.
static int next_output(void *context, const cli_agent *agent)
{
    heap_job *job = context;
    record_receiver_finish(&job->receiver);
    if (job->next_socket >= 0)
        close(job->next_socket);
    job->next_socket = open_output(job, agent);
    return job->next_socket;
}

static void print_pause(const agent_report *it)
{
    if (!it->pause)
        return;
    units_text pause = units_format(UNIT_NANOSECONDS, it->pause);
    if (it->collections > 1)
        cli_note("the program was paused for %s, in %d collections", pause.text,
                 (int)it->collections);
    else
        cli_note("the program was paused for %s", pause.text);
    if (it->is_taken && *it->why_in_pause)
        cli_note("the heap was read inside the pause, because %s", it->why_in_pause);
}

static bool explain_failure(const heap_job *job, int error)
{
    const char *path = job->files.replaces ? job->files.replaces : job->files.files[0].path;
    if (error == ENOMEM)
        return cli_fail("give -o a file on a disk",
                        "%s is in memory, of which too little is left for the snapshot", path);
    if (error)
        return cli_fail(error == EFBIG ? "raise the limit on a file's size, `ulimit -f`"
                                       : "make room, or give -o a file on another disk",
                        "cannot write %s: %s", path, strerror(error));
    if (!cli_has_printed_error())
        cli_error("no snapshot was taken: %s", cli_watch_was_interrupted()
                                                   ? "it was interrupted"
                                                   : "the program ended before it was complete");
    return false;
}

// The command may share its memory limit with the program.
static bool check_room(const heap_job *job)
{
    cgroup group = cgroup_find("memory");
    uint64_t room = memory_room(&group);
    uint64_t needed = ANALYSIS_BASE + job->report.objects * ANALYSIS_PER_OBJECT +
                      job->report.references * ANALYSIS_PER_REFERENCE;
    if (room >= needed)
        return true;
    const char *path = job->files.files[0].path;
    cli_warning("the snapshot is saved in %s, but is not analysed here: that takes up to %s of "
                "memory, and %s is left",
                path, units_format(UNIT_BYTES, needed).text, units_format(UNIT_BYTES, room).text);
    cli_fix("copy it to a machine with more, and run `cameo report %s` there", path);
    return false;
}

static bool finish(heap_job *job)
{
    int error = record_receiver_finish(&job->receiver);
    print_pause(&job->report);
    if (error || !job->report.is_taken)
        return explain_failure(job, error);
    record_files_mark_started(&job->files, 0);
    return !check_room(job) ||
           record_files_finish(&job->files, !cli_flag(job->args, "no-page"), (report_view){0});
}

static bool on_finished(void *context)
{
    heap_job *job = context;
    if (!job->is_finished)
        job->has_succeeded = finish(job);
    job->is_finished = true;
    return job->has_succeeded;
}

static void on_report(void *context, const cli_agent *agent, const char *text)
{
    (void)agent;
    heap_job *job = context;
    agent_report *it = &job->report;
    uint64_t *numbers[] = {&it->is_taken, &it->collections, &it->pause, &it->objects,
                           &it->references};
    char *rest;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++, text = rest)
        *numbers[i] = strtoull(text, &rest, 10);
    it->why_in_pause = str_permanent("%s", text + strspn(text, " "));
    // The agent takes a third of a second to detach, and needs nothing more from the command.
    if (it->is_taken && !cli_watch_was_interrupted() && !cli_watch_has_ended())
        on_finished(job);
}

static int run(const cli_args *args)
{
    if (!args->pid)
        return cli_usage_error(args, "there is no program: give -p PID");
    heap_job state = {args, .files.main_fd = -1, .next_socket = -1};
    cli_job job = {
        .library = "heap",
        .guid = AGENT_HEAP_GUID,
        .activity = "reading the heap of",
        .settings = (const char *[]){cli_flag(args, "no-clone") ? "CAMEO_NO_CLONE=1" : NULL, NULL},
        .context = &state,
        .prepare = prepare,
        .open_output = open_output,
        .next_output = next_output,
        .on_progress = on_report,
        .on_finished = on_finished,
    };
    int status = cli_session_run(args, &job);
    record_receiver_finish(&state.receiver);
    record_files_close(&state.files);
    return status;
}

static const cli_option options[] = {
    {"pid", 'p', "PID", "the running process, by its id or its program's name"},
    {"output", 'o', "FILE", "the snapshot (default heap-DATE-TIME.cameo)"},
    {"no-page", 0, NULL, "do not write an HTML page beside the snapshot"},
    {"no-clone", 0, NULL,
     "read the heap inside the pause, which makes that longer,\nnot in a clone of the process"},
    {0},
};

const cli_command cli_heap_command = {
    .name = "heap",
    .summary = "show what fills the managed heap, and what keeps it alive",
    .examples = "cameo heap -p 1234\n"
                "cameo heap -p shop -o before.cameo\n",
    .usage = "-p PID [-o FILE]",
    .details = "It forces one full garbage collection, and says for how long that paused the\n"
               "program. The snapshot holds the names of types and fields, and none of their\n"
               "contents. Read it again with `cameo report FILE`; compare two with `cameo diff`.\n",
    .options = options,
    .run = run,
};
