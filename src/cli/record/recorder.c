// Handles each agent's messages, by files.h or, with --push or --rotate, by segments.h.
#include "cli/record/recorder.h"

#include "cli/record/files.h"
#include "cli/record/progress.h"
#include "cli/record/segments.h"
#include "cli/record/symbol_collector.h"
#include "report/symbols/symbol_cache.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const cli_args *args;
    const record_continuous_options *options;
    record_continuous *continuous; // NULL for one recording of each process, in `files`
    record_files files;
    // By an agent's slot.
    record_segments segments[CLI_MAX_AGENTS];
    record_symbol_collector *collectors[CLI_MAX_AGENTS];
} recorder;

static bool prepare(void *context)
{
    recorder *r = context;
    if (!r->options->interval_ms)
        return record_files_open(&r->files, r->options->output, "profile");
    r->continuous = record_continuous_open(r->options);
    return r->continuous != NULL;
}

static int open_output(void *context, const cli_agent *agent)
{
    recorder *r = context;
    int fd = r->continuous ? record_segments_open(&r->segments[agent->slot], agent, r->continuous)
                           : record_files_take(&r->files, agent->index, agent->pid);
    if (fd >= 0)
        r->collectors[agent->slot] =
            record_symbol_collector_new(agent->pid, !r->continuous || r->options->keep);
    return fd;
}

static void on_started(void *context, const cli_agent *agent)
{
    recorder *r = context;
    record_symbol_collector_poll(r->collectors[agent->slot]);
    if (!r->continuous)
        record_files_mark_started(&r->files, agent->index);
}

// The agent's text is four numbers: seconds, samples kept, samples lost, and bytes written.
static void on_progress(void *context, const cli_agent *agent, const char *text)
{
    recorder *r = context;
    record_symbol_collector_poll(r->collectors[agent->slot]);
    if (r->continuous || agent->index > 0)
        return;
    char *rest;
    unsigned long long seconds = strtoull(text, &rest, 10);
    unsigned long long kept = strtoull(rest, &rest, 10);
    unsigned long long lost = strtoull(rest, &rest, 10);
    unsigned long long bytes = strtoull(rest, &rest, 10);
    char line[160];
    (void)snprintf(line, sizeof line,
                   "cameo: recording %llu:%02llu  %llu samples  %llu lost  %llu kB", seconds / 60,
                   seconds % 60, kept, lost, bytes / 1000);
    cli_progress_show(line, r->args->program != NULL);
}

static int next_output(void *context, const cli_agent *agent)
{
    recorder *r = context;
    return r->continuous ? record_segments_next(&r->segments[agent->slot]) : -1;
}

static void on_ended(void *context, const cli_agent *agent)
{
    recorder *r = context;
    record_symbol_collector_free(r->collectors[agent->slot]);
    if (r->continuous)
        record_segments_close(&r->segments[agent->slot]);
    else
        record_files_mark_ended(&r->files, agent->index);
}

static bool on_finished(void *context)
{
    const recorder *r = context;
    return r->continuous
               ? record_continuous_finish(r->continuous)
               : record_files_finish(&r->files, !cli_flag(r->args, "no-page"),
                                     (report_view){.physical = r->options->physical,
                                                   .named_events = r->options->named_events});
}

int record_run(const cli_args *args, cli_job job, const record_continuous_options *options)
{
    recorder r = {args, options, .files.main_fd = -1};
    job.context = &r;
    job.prepare = prepare;
    job.open_output = open_output;
    job.on_started = on_started;
    job.on_progress = on_progress;
    job.next_output = next_output;
    job.on_ended = on_ended;
    job.before_message = cli_progress_clear;
    job.on_finished = on_finished;
    int status = cli_session_run(args, &job);
    record_files_close(&r.files);
    record_continuous_close(r.continuous);
    symbol_cache_free();
    return status;
}
