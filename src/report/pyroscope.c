// pyroscope.h. Calls pprof.h, and zlib through sink.h.
#include "report/pyroscope.h"

#include "report/memory.h"
#include "report/pprof.h"
#include "report/sink.h"
#include "report/text.h"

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
    MOST_SAMPLES = 16000,
    MOST_DEPTH = 1000,
    LONGEST_FILE_NAME = 255,
};

/// Those of Grafana's own .NET agent, so that queries written for it still work.
static const struct {
    const char *name;
    pprof_types types;
} kinds[RECORDING_EVENT_COUNT] = {
    [RECORDING_EVENT_CPU] = {"process_cpu",
                             {"cpu_samples", "cpu", "nanoseconds", "cpu", "nanoseconds"}},
    [RECORDING_EVENT_WALL] = {"wall", {NULL, "wall", "nanoseconds", "cpu", "nanoseconds"}},
    [RECORDING_EVENT_ALLOC] = {"memory",
                               {"alloc_samples", "alloc_size", "bytes", "space", "bytes"}},
    [RECORDING_EVENT_LIVE] = {"memory",
                              {"inuse_objects", "inuse_space", "bytes", "space", "bytes"}},
    [RECORDING_EVENT_LOCK] = {"lock",
                              {"lock_count", "lock_time", "nanoseconds", "cpu", "nanoseconds"}},
    [RECORDING_EVENT_EXCEPTION] = {"exception", {NULL, "exception", "count", "cpu", "nanoseconds"}},
};

typedef struct {
    const pyroscope_job *job;
    const char *name, *service;
} series;

bool pyroscope_takes(recording_event event)
{
    return kinds[event].name != NULL;
}

// The first assembly on the command line, less its extension; or else the program's file.
static const char *name_service(const profile *p)
{
    const char *command = p->process.command;
    const char *end = command + strcspn(command, " ");
    const char *host = strstr(command, "dotnet ");
    const char *assembly = host ? strstr(host, ".dll") : NULL;
    if (assembly)
        end = assembly;
    const char *start = end;
    while (start > command && start[-1] != '/' && start[-1] != ' ')
        start--;
    if (start == end || end - start > LONGEST_FILE_NAME)
        return "unknown_service";
    return text_format(p->text, "%.*s", (int)(end - start), start);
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
    sink *to = sink_open(stream, SINK_GZIP);
    sink_write(to, plain->data, plain->size);
    sink_close(to);
    if (fclose(stream) != 0)
        memory_check(NULL);
    return (protobuf){(uint8_t *)data, size, size};
}

static void make_request(void *context, const protobuf *part)
{
    const series *s = context;
    protobuf packed = gzip(part), sample = {0}, message = {0}, request = {0};
    add_label(&message, "__name__", s->name);
    add_label(&message, "__delta__", "false"); // or memory may be taken for a running total
    add_label(&message, "service_name", s->service);
    for (size_t i = 0; i < s->job->label_count; i++)
        add_label(&message, s->job->labels[i].name, s->job->labels[i].value);
    protobuf_message(&sample, SAMPLE_PROFILE, &packed);
    protobuf_message(&message, SERIES_SAMPLE, &sample);
    protobuf_message(&request, REQUEST_SERIES, &message);
    free(packed.data);
    free(sample.data);
    free(message.data);
    s->job->handle(s->job->context,
                   (recording_bytes){memory_resize(request.data, request.size, 1), request.size});
}

size_t pyroscope_encode(const profile *p, const pyroscope_job *job)
{
    pprof_limits limits = {job->part_bytes, MOST_SAMPLES, MOST_DEPTH};
    series s = {.job = job, .service = job->service ? job->service : name_service(p)};
    size_t too_large = 0;
    for (recording_event event = 0; event < RECORDING_EVENT_COUNT; event++) {
        s.name = kinds[event].name;
        if (s.name && p->events[event].sample_count)
            too_large += pprof_split(p, event, &kinds[event].types, &limits, make_request, &s);
    }
    return too_large;
}
