// The speedscope format: one event, as a profile of all threads and then one for each, in order of
// time.
#include "report/export/export.h"
#include "report/export/formats.h"
#include "report/model/downsample.h"
#include "report/model/totals.h"
#include "util/command/json.h"
#include "util/command/memory.h"

#include <stdlib.h>

enum {
    MAX_FRAMES = 10000000
};

typedef struct {
    json json;
    const profile *p;
    const profile_event *event;
    export_path path;
} speedscope;

static void write_frames(json *j, const profile *p)
{
    json_begin_object(j, "shared");
    json_begin_array(j, "frames");
    for (size_t i = 0; i < p->function_count; i++) {
        json_begin_object(j, NULL);
        json_string(j, "name", p->functions[i].name);
        json_end_object(j);
    }
    json_end_array(j);
    json_end_object(j);
}

static void write_stack(speedscope *s, uint32_t stack)
{
    export_find_path(s->p, stack, &s->path);
    json_begin_array(&s->json, NULL);
    for (size_t i = 0; i < s->path.depth; i++)
        json_integer(&s->json, NULL, s->path.functions[i]);
    json_end_array(&s->json);
}

// Neighbours with one stack become one sample, which looks the same and is smaller.
static void write_profile(speedscope *s, const char *name, const profile_sample *samples,
                          size_t count)
{
    json *j = &s->json;
    json_begin_object(j, NULL);
    json_string(j, "type", "sampled");
    json_string(j, "name", name);
    json_string(j, "unit", s->event->unit == UNIT_COUNT ? "none" : unit_name(s->event->unit));

    json_begin_array(j, "samples");
    for (size_t i = 0; i < count; i++)
        if (i == 0 || samples[i].stack != samples[i - 1].stack)
            write_stack(s, samples[i].stack);
    json_end_array(j);

    uint64_t total = 0, written = 0;
    json_begin_array(j, "weights");
    for (size_t i = 0; i < count; i++) {
        total += samples[i].value;
        if (i + 1 == count || samples[i + 1].stack != samples[i].stack) {
            json_integer(j, NULL, total - written);
            written = total;
        }
    }
    json_end_array(j);
    json_integer(j, "startValue", 0);
    json_integer(j, "endValue", total);
    json_end_object(j);
}

static void write_sums(speedscope *s, recording_event event, const char *name)
{
    uint64_t *values = totals_by_stack(s->p, event);
    uint32_t *rank = export_rank_stacks(s->p);
    uint32_t *ranked = memory_new(s->p->stack_count, sizeof *ranked);
    for (uint32_t stack = 1; stack < s->p->stack_count; stack++)
        ranked[rank[stack]] = stack;
    free(rank);
    profile_sample *sums = NULL;
    size_t count = 0;
    for (const uint32_t *stack = ranked + 1; stack < ranked + s->p->stack_count; stack++)
        if (values[*stack] > 0)
            APPEND(sums, count, (profile_sample){.stack = *stack, .value = values[*stack]});
    free(ranked);
    write_profile(s, name, sums, count);
    free(sums);
    free(values);
}

static size_t frames_written(const profile *p, uint32_t previous, uint32_t stack)
{
    return stack == previous ? 0 : export_depth(p, stack);
}

void report_write_speedscope(FILE *out, const profile *p, const report_options *options)
{
    speedscope s = {.json = {.to = sink_open(out)}, .p = p};
    s.event = &p->events[options->event];
    json *j = &s.json;
    json_begin_object(j, NULL);
    json_string(j, "$schema", "https://www.speedscope.app/file-format-schema.json");
    json_string(j, "exporter", "cameo");
    json_string(j, "name", export_title(p));
    write_frames(j, p);

    json_begin_array(j, "profiles");
    // Awaits and requests are on no thread, and overlap in time.
    bool is_by_thread =
        options->event != RECORDING_EVENT_AWAIT && options->event != RECORDING_EVENT_REQUEST;
    downsampled all = {0};
    if (is_by_thread)
        all = downsample_to_budget(p, options->event, options, frames_written, MAX_FRAMES);
    if (all.count == 0 || all.stride > 1 || downsample_thread_run(&all, 0) < all.count)
        write_sums(&s, options->event,
                   is_by_thread ? "All threads (not in order of time)"
                                : recording_events[options->event].title);
    for (size_t at = 0, run; at < all.count; at += run) {
        run = downsample_thread_run(&all, at);
        export_track_name thread = export_thread_name(p, profile_thread_of(p, &all.samples[at]));
        write_profile(&s, export_downsampled_name(thread.text, all.stride).text, all.samples + at,
                      run);
    }
    json_end_array(j);
    json_end_object(j);
    sink_close(j->to);
    fputc('\n', out);
    free(all.samples);
    free(s.path.functions);
}
