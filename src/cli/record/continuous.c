// Sends each interval to the push queue and the rotation, and adds up what the pushed ones lost.
#include "cli/record/continuous.h"

#include "cli/base/message.h"
#include "cli/record/push_queue.h"
#include "cli/record/rotation.h"
#include "report/load/load.h"
#include "report/text/caveats.h"
#include "util/command/memory.h"
#include "util/command/text_pool.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CAVEATS = 64
};

struct record_continuous {
    const record_continuous_options *options;
    record_rotation rotation;
    record_http *http;
    record_queue *queue;
    pyroscope_routes routes;
    uint64_t unsampled_ns; // CPU time that is in no sample

    // A server cannot store a recording's losses and notes, so they are printed here.
    text_pool *text;
    recording_loss caveats[MAX_CAVEATS]; // a note has a count of 0
    size_t caveat_count;
};

static void add_caveat(record_continuous *c, recording_loss caveat)
{
    for (recording_loss *known = c->caveats; known < c->caveats + c->caveat_count; known++) {
        if (known->event == caveat.event && strcmp(known->reason, caveat.reason) == 0) {
            known->count += caveat.count;
            return;
        }
    }
    if (c->caveat_count == MAX_CAVEATS)
        return;
    caveat.reason = text_intern(c->text, caveat.reason);
    c->caveats[c->caveat_count++] = caveat;
    if (!caveat.count)
        cli_note("%s", caveat.reason);
}

static void add_loss(record_continuous *c, size_t count, const char *reason)
{
    if (count)
        add_caveat(c, (recording_loss){.count = count, .reason = reason});
}

static void enqueue(void *context, pyroscope_request request)
{
    record_queue_add(context, request);
}

static void push(record_continuous *c, byte_range recording, size_t process)
{
    const record_push_options *options = &c->options->push;
    profile *p = profile_from_bytes(
        recording, "", &(profile_options){.offline = true, .physical = c->options->physical});
    pyroscope_losses losses =
        pyroscope_encode(p, &(pyroscope_job){.service = options->service,
                                             .labels = options->labels,
                                             .label_count = options->label_count,
                                             .routes = &c->routes,
                                             .process = process,
                                             .part_bytes = PYROSCOPE_PART_BYTES,
                                             .handle = enqueue,
                                             .context = c->queue});
    add_loss(c, losses.dropped_stacks, PYROSCOPE_DROPPED_REASON);
    add_loss(c, losses.shortened_stacks, PYROSCOPE_SHORTENED_REASON);
    add_loss(c, losses.other_routes, PYROSCOPE_OTHER_ROUTES_REASON);
    add_loss(c, losses.unrouted, PYROSCOPE_UNROUTED_REASON);
    add_loss(c, losses.unidentified, PYROSCOPE_UNIDENTIFIED_REASON);
    c->unsampled_ns += report_unsampled_time(p);
    for (size_t i = 0; i < p->loss_count; i++)
        add_caveat(c, p->losses[i]);
    for (size_t i = 0; i < p->note_count; i++)
        add_caveat(c, (recording_loss){.event = p->notes[i].event, .reason = p->notes[i].text});
    profile_free(p);
}

void record_continuous_add(record_continuous *c, byte_range recording, int pid, size_t slot)
{
    // The report hides this from libdw by setenv, which must not happen while libcurl is in getenv.
    // The program has its copy by now, and no request has yet been made.
    unsetenv("DEBUGINFOD_URLS");
    if (c->queue)
        push(c, recording, slot);
    if (c->options->keep)
        record_rotation_add(&c->rotation, recording, pid);
}

bool record_continuous_finish(record_continuous *c)
{
    for (const recording_loss *loss = c->caveats; loss < c->caveats + c->caveat_count; loss++) {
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

record_continuous *record_continuous_open(const record_continuous_options *options)
{
    record_continuous *c = memory_new(1, sizeof *c);
    *c = (record_continuous){.options = options, .text = text_pool_new()};
    c->routes.text = c->text;
    bool ok = !options->keep || record_rotation_open(&c->rotation, options->output, options->keep);
    if (ok && options->push.http.url)
        ok = (c->http = record_http_open(&options->push.http)) &&
             (c->queue = record_queue_start(c->http));
    if (ok)
        return c;
    record_continuous_close(c);
    return NULL;
}

void record_continuous_close(record_continuous *c)
{
    if (!c)
        return;
    if (c->queue) // an agent never stopped, so record_continuous_finish was not called
        record_queue_finish(c->queue);
    record_http_close(c->http);
    record_rotation_close(&c->rotation);
    text_pool_free(c->text);
    free(c);
}
