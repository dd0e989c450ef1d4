// Takes each interval from segments.h to the queue and the rotation.
#include "cli/record/continuous.h"

#include "cli/base/message.h"
#include "cli/base/values.h"
#include "cli/record/push_queue.h"
#include "cli/record/rotation.h"
#include "cli/record/segments.h"
#include "cli/record/symbol_collector.h"
#include "report/load/load.h"
#include "report/text/summary.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    PUSH_INTERVAL_MS = 15 * 1000,
    ROTATE_INTERVAL_MS = 60 * 1000,
    SHORTEST_INTERVAL_MS = 100,
    LONGEST_PUSH_INTERVAL_MS = 30 * 60 * 1000, // the server refuses what began an hour ago
    LONGEST_INTERVAL_MS = 24 * 60 * 60 * 1000,
    MAX_KEPT = 100000,
    MAX_REMARKS = 64,
    NS_PER_MS = 1000000,
};

typedef struct {
    const record_continuous_options *options;
    record_segments pieces;
    record_symbol_collector keeper;
    record_rotation rotation;
    record_http *http;
    record_queue *queue;
    uint64_t unsampled_ns; // CPU time that is in no sample

    // A server has no place for what a recording says of itself, so that is told here.
    text_pool *text;
    recording_loss remarks[MAX_REMARKS]; // a note has a count of 0
    size_t remark_count;
} continuous;

static bool read_interval(const cli_args *args, record_continuous_options *options)
{
    bool pushes = options->push.http.url != NULL;
    const char *text = cli_value(args, "interval");
    uint64_t ns = (uint64_t)(pushes ? PUSH_INTERVAL_MS : ROTATE_INTERVAL_MS) * NS_PER_MS;
    if (text && !cli_read_time("--interval", text, &ns))
        return false;
    options->interval_ms = ns / NS_PER_MS;
    if (options->interval_ms >= SHORTEST_INTERVAL_MS &&
        options->interval_ms <= (pushes ? LONGEST_PUSH_INTERVAL_MS : LONGEST_INTERVAL_MS))
        return true;
    cli_error("an interval of %s is out of range", text);
    cli_fix("give one from 100ms to %s", pushes ? "30m" : "24h");
    return false;
}

// For --push alone.
static bool check_nothing_is_wasted(const char *output, uint32_t events)
{
    if (output) {
        cli_error("--push writes no file, so -o has no use");
        cli_fix("add --rotate N to keep recordings as well, or leave out -o");
        return false;
    }
    RECORDING_FOR_EACH_EVENT (event) {
        if (events >> event & 1 && !recording_events[event].pyroscope_name) {
            cli_error("Pyroscope has no profile for the %s event", recording_event_name(event));
            cli_fix("leave it out, or add --rotate N to keep it in files");
            return false;
        }
    }
    return true;
}

bool record_continuous_read(const cli_args *args, uint32_t events, text_pool *text,
                            record_continuous_options *options)
{
    *options = (record_continuous_options){.output = cli_value(args, "output"),
                                           .setting = "CAMEO_PIECE_MS"};
    const char *keep = cli_value(args, "rotate");
    if (!record_push_options_read(args, text, &options->push) ||
        (keep && !cli_read_number("--rotate", keep, 1, MAX_KEPT, &options->keep)))
        return false;
    if (!keep && !options->push.http.url) {
        if (!cli_flag(args, "interval"))
            return true;
        cli_error("--interval is for --push and --rotate");
        cli_fix("add one of them; or use -F for the rate of sampling, or -d for the length");
        return false;
    }
    if (!read_interval(args, options) ||
        (!keep && !check_nothing_is_wasted(options->output, events)))
        return false;
    (void)snprintf(options->setting, sizeof options->setting, "CAMEO_PIECE_MS=%" PRIu64,
                   options->interval_ms);
    return true;
}

static void add_remark(continuous *c, recording_loss remark)
{
    for (recording_loss *known = c->remarks; known < c->remarks + c->remark_count; known++) {
        if (known->event == remark.event && strcmp(known->reason, remark.reason) == 0) {
            known->count += remark.count;
            return;
        }
    }
    if (c->remark_count == MAX_REMARKS)
        return;
    remark.reason = text_keep(c->text, remark.reason);
    c->remarks[c->remark_count++] = remark;
    if (!remark.count)
        cli_note("%s", remark.reason);
}

static void enqueue(void *context, pyroscope_request request)
{
    record_queue_add(context, request);
}

static void push(continuous *c, byte_range recording, size_t process)
{
    const record_push_options *options = &c->options->push;
    profile *p = profile_from_bytes(recording, "", &(profile_options){.offline = true});
    pyroscope_losses losses =
        pyroscope_encode(p, &(pyroscope_job){.service = options->service,
                                             .labels = options->labels,
                                             .label_count = options->label_count,
                                             .process = process,
                                             .part_bytes = PYROSCOPE_PART_BYTES,
                                             .handle = enqueue,
                                             .context = c->queue});
    if (losses.dropped_stacks)
        add_remark(c, (recording_loss){.count = losses.dropped_stacks,
                                       .reason = PYROSCOPE_DROPPED_REASON});
    if (losses.shortened_stacks)
        add_remark(c, (recording_loss){.count = losses.shortened_stacks,
                                       .reason = PYROSCOPE_SHORTENED_REASON});
    c->unsampled_ns += report_unsampled_time(p);
    for (size_t i = 0; i < p->loss_count; i++)
        add_remark(c, p->losses[i]);
    for (size_t i = 0; i < p->note_count; i++)
        add_remark(c, (recording_loss){.event = p->notes[i].event, .reason = p->notes[i].text});
    profile_free(p);
}

static void on_interval(void *context, byte_range recording, int pid, size_t slot)
{
    continuous *c = context;
    // The report hides this from libdw by setenv, which must not happen while libcurl is in getenv.
    // The program has its copy by now, and no request has yet been made.
    unsetenv("DEBUGINFOD_URLS");
    if (c->queue)
        push(c, recording, slot);
    if (c->options->keep)
        record_rotation_add(&c->rotation, recording, pid);
}

static int open_output(void *context, size_t index, int pid)
{
    record_symbol_collector_add(&((continuous *)context)->keeper, index, pid);
    return record_segments_open(&((continuous *)context)->pieces, index, pid);
}

static void on_started(void *context, size_t index)
{
    record_symbol_collector_look(&((continuous *)context)->keeper, index);
}

static void on_progress(void *context, size_t index, const char *text)
{
    (void)text;
    record_symbol_collector_look(&((continuous *)context)->keeper, index);
}

static int next_output(void *context, size_t index)
{
    return record_segments_next(&((continuous *)context)->pieces, index);
}

static void on_ended(void *context, size_t index)
{
    record_symbol_collector_remove(&((continuous *)context)->keeper, index);
    record_segments_end(&((continuous *)context)->pieces, index);
}

static bool on_finished(void *context)
{
    continuous *c = context;
    for (const recording_loss *loss = c->remarks; loss < c->remarks + c->remark_count; loss++) {
        if (loss->count && loss->event)
            cli_note("lost: %" PRIu64 " %s sample%s: %s", loss->count,
                     recording_event_name(loss->event), loss->count == 1 ? "" : "s", loss->reason);
        else if (loss->count)
            cli_note("lost: %" PRIu64 ": %s", loss->count, loss->reason);
    }
    if (c->unsampled_ns)
        cli_note("lost: %s of CPU time is in no sample",
                 units_format(UNIT_NANOSECONDS, c->unsampled_ns).text);
    bool ok = !c->queue || record_queue_finish(c->queue);
    c->queue = NULL;
    return record_rotation_finish(&c->rotation) && ok;
}

static bool open_destinations(continuous *c)
{
    const record_continuous_options *options = c->options;
    if (options->keep && !record_rotation_open(&c->rotation, options->output, options->keep))
        return false;
    return !options->push.http.url || ((c->http = record_http_open(&options->push.http)) &&
                                       (c->queue = record_queue_start(c->http)));
}

int record_continuous_run(cli_session *session, cli_agents_job job,
                          const record_continuous_options *options)
{
    continuous c = {.options = options,
                    .pieces = {.handle = on_interval, .context = &c},
                    .keeper.skips_pdbs = !options->keep,
                    .text = text_pool_new()};
    job.context = &c;
    job.open_output = open_output;
    job.on_started = on_started;
    job.on_progress = on_progress;
    job.next_output = next_output;
    job.on_ended = on_ended;
    job.on_finished = on_finished;
    int status = open_destinations(&c) ? cli_agents_run(session, &job) : cli_session_close(session);

    if (c.queue) // an agent never stopped, so on_finished was not called
        record_queue_finish(c.queue);
    record_http_close(c.http);
    record_rotation_close(&c.rotation);
    record_symbol_collector_close(&c.keeper);
    text_pool_free(c.text);
    return status;
}
