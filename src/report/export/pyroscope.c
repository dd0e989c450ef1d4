// Wraps pprof parts and their labels in push requests.
#include "report/export/pyroscope.h"

#include "report/export/pprof_parts.h"
#include "report/export/pyroscope_labels.h"
#include "util/command/gzip.h"
#include "util/command/memory.h"
#include "util/command/text_pool.h"
#include "util/command_line.h"

#include <stdlib.h>
#include <string.h>

// Field numbers, by message.
// clang-format off
enum { REQUEST_SERIES = 1 };
enum { SERIES_LABEL = 1, SERIES_SAMPLE };
enum { LABEL_NAME = 1, LABEL_VALUE };
enum { SAMPLE_PROFILE = 1 };
// clang-format on

enum {
    MAX_SAMPLES = 16000,
    MAX_DEPTH = 1000,
};

typedef struct {
    const pyroscope_job *job;
    recording_event event;
    protobuf labels; // the start of each request's series
    bool is_shrunk;
    size_t request_count;
} series;

static const char *name_service(const profile *p)
{
    char name[PROGRAM_TEXT_SIZE];
    return *program_name(p->process.command, name) ? text_safe(p->text, name) : "unknown_service";
}

static void add_label(protobuf *message, const char *name, const char *value)
{
    protobuf label = {0};
    protobuf_string(&label, LABEL_NAME, name);
    protobuf_string(&label, LABEL_VALUE, value);
    protobuf_message(message, SERIES_LABEL, &label);
    free(label.data);
}

static protobuf gzip(const protobuf *plain)
{
    char *data = NULL;
    size_t size = 0;
    FILE *stream = memory_check(open_memstream(&data, &size));
    FILE *to = gzip_open(stream, false);
    fwrite(plain->data, 1, plain->size, to);
    fclose(to);
    if (fclose(stream) != 0)
        memory_check(NULL);
    return (protobuf){(uint8_t *)data, size, size};
}

static void make_request(void *context, const protobuf *part)
{
    series *s = context;
    protobuf packed = gzip(part), sample = {0}, request = {0};
    size_t labels_size = s->labels.size;
    protobuf_message(&sample, SAMPLE_PROFILE, &packed);
    protobuf_message(&s->labels, SERIES_SAMPLE, &sample);
    protobuf_message(&request, REQUEST_SERIES, &s->labels);
    s->labels.size = labels_size;
    free(packed.data);
    free(sample.data);
    s->request_count++;
    byte_range body = {memory_resize(request.data, request.size, 1), request.size};
    s->job->handle(s->job->context, (pyroscope_request){body, s->event, part->size, s->is_shrunk});
}

static void encode_series(series *s, const profile *p, pyroscope_losses *losses)
{
    pprof_limits limits = {s->job->part_bytes, MAX_SAMPLES, MAX_DEPTH};

    if (!recording_events[s->event].has_snapshots) {
        losses->dropped_stacks += pprof_split(p, s->event, &limits, make_request, s);
    } else {
        size_t count = pprof_fit(p, s->event, &limits, make_request, s);
        *(s->request_count ? &losses->shortened_stacks : &losses->dropped_stacks) += count;
    }
    free(s->labels.data);
}

/// Returns whether there is room for another.
static bool add_labels(series *s, const profile *p)
{
    static const char process_label[] = "cameo_process";
    const pyroscope_job *job = s->job;
    add_label(&s->labels, "__name__", recording_events[s->event].pyroscope_name);
    add_label(&s->labels, "__delta__", "false"); // or memory may be taken for a running total
    add_label(&s->labels, "service_name", job->service ? job->service : name_service(p));
    // In one series, the heaps of a program and its children would be averaged.
    bool names_process = recording_events[s->event].has_snapshots && job->process > 0 &&
                         job->label_count < PYROSCOPE_MAX_LABELS;
    for (size_t i = 0; i < job->label_count; i++) {
        add_label(&s->labels, job->labels[i].name, job->labels[i].value);
        names_process &= strcmp(job->labels[i].name, process_label) != 0;
    }
    if (names_process)
        add_label(&s->labels, process_label, text_format(p->text, "%zu", job->process));
    return job->label_count + names_process < PYROSCOPE_MAX_LABELS;
}

pyroscope_losses pyroscope_encode(const profile *p, const pyroscope_job *job)
{
    pyroscope_losses losses = {0};
    RECORDING_FOR_EACH_EVENT (event) {
        if (!recording_events[event].pyroscope_name || !p->events[event].sample_count)
            continue;
        series s = {.job = job, .event = event};
        profile chosen = pyroscope_labels_choose(p, event, job, add_labels(&s, p), &losses);
        encode_series(&s, &chosen, &losses);
        pyroscope_labels_free(&chosen);
    }
    return losses;
}

// From the middle of the interval on, no part has been dated yet.
static void assign_unused_time(profile *p, bool was_shrunk, uint64_t *unused_time)
{
    const uint64_t min_gap = 50 * PPROF_PART_DELAY_NS;
    uint64_t middle = p->process.start_time + (p->to / 2 > min_gap ? p->to / 2 : min_gap);
    if (!was_shrunk && middle > *unused_time)
        *unused_time = middle;
    p->process.start_time = *unused_time;
}

pyroscope_losses pyroscope_shrink(const pyroscope_request *request, const pyroscope_job *job,
                                  uint64_t *unused_time)
{
    byte_range old = protobuf_find(request->body, REQUEST_SERIES).bytes, rest = old;
    series s = {.job = job, .event = request->event, .is_shrunk = true};
    protobuf_field field = {0};
    size_t labels_size = 0;
    while (protobuf_take_field(&rest, &field) && field.number == SERIES_LABEL)
        labels_size = old.size - rest.size;
    protobuf_append(&s.labels, old.data, labels_size);

    byte_range plain =
        gzip_read(protobuf_find(field.bytes, SAMPLE_PROFILE).bytes, request->profile_size);
    profile *p = pprof_read_part(plain, s.event);
    free((void *)plain.data);
    if (!recording_events[s.event].has_snapshots)
        assign_unused_time(p, request->was_shrunk, unused_time);
    pyroscope_losses losses = {0};
    encode_series(&s, p, &losses);
    *unused_time += s.request_count * PPROF_PART_DELAY_NS;
    profile_free(p);
    return losses;
}
