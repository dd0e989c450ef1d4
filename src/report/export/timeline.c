// The timeline format: Chrome's trace JSON, which Perfetto opens. Each event is a "process" of the
// trace, so that its tracks collapse together.
#include "report/export/export.h"
#include "report/export/formats.h"
#include "report/model/counters.h"
#include "report/model/downsample.h"
#include "report/model/requests.h"
#include "report/model/sites.h"
#include "report/text/caveats.h"
#include "util/command/json.h"
#include "util/command/memory.h"

#include <stdlib.h>

enum {
    MAX_SLICES = 1000000,
    MAX_INSTANTS = 250000,
    MAX_ASYNC_SLICES = 250000,
    NEAREST_CALLERS = 8,
    PAUSE_TRACK = 1,
    COLLECTION_TRACK,
    BACKGROUND_TRACK, // of its own, since foreground collections happen during a background one
    IDS_PER_GROUP = 10000000, // above any tid; viewers take one id for one thread in every group
};

typedef struct {
    json json;
    const profile *p;
    recording_event group;
    uint32_t track;
    export_path open, next;
} timeline;

// The caller may add to the entry, and ends it.
static void begin_entry(timeline *t, const char *phase, const char *name, uint64_t time)
{
    json_begin_object(&t->json, NULL);
    json_string(&t->json, "ph", phase);
    json_string(&t->json, "name", name);
    json_thousandths(&t->json, "ts", time);
    json_integer(&t->json, "pid", t->group);
    json_integer(&t->json, "tid", (uint64_t)t->group * IDS_PER_GROUP + t->track);
}

static void begin_details(timeline *t)
{
    json_begin_object(&t->json, "args");
}

static void end_details_and_entry(timeline *t)
{
    json_end_object(&t->json);
    json_end_object(&t->json);
}

static void write_name(timeline *t, const char *of, const char *name)
{
    begin_entry(t, "M", of, 0);
    begin_details(t);
    json_string(&t->json, "name", name);
    end_details_and_entry(t);
}

static void begin_group(timeline *t, recording_event event, size_t stride)
{
    t->group = event;
    t->track = 0;
    write_name(t, "process_name", export_downsampled_name(t->p->events[event].name, stride).text);
}

static void begin_track(timeline *t, uint32_t track, const char *name)
{
    t->track = track;
    write_name(t, "thread_name", name);
}

static void begin_thread(timeline *t, uint32_t thread)
{
    begin_track(t, t->p->threads[thread].tid, export_thread_name(t->p, thread).text);
}

static void write_counter(timeline *t, const char *name, uint64_t time, value_unit unit,
                          uint64_t value)
{
    begin_entry(t, "C", name, time);
    begin_details(t);
    json_integer(&t->json, unit_name(unit), value);
    end_details_and_entry(t);
}

// Ends and begins slices until those that are open match `stack`, which `holder` kept waiting. An
// end needs no name by the format, but speedscope ignores one that has none.
static void change_stack(timeline *t, uint32_t stack, uint32_t holder, uint64_t time)
{
    export_find_path(t->p, stack, &t->next);
    size_t shared = 0;
    while (shared < t->open.depth && shared < t->next.depth &&
           t->open.functions[shared] == t->next.functions[shared])
        shared++;
    for (size_t depth = t->open.depth; depth > shared; depth--) {
        begin_entry(t, "E", t->p->functions[t->open.functions[depth - 1]].name, time);
        json_end_object(&t->json);
    }
    for (size_t depth = shared; depth < t->next.depth; depth++) {
        begin_entry(t, "B", t->p->functions[t->next.functions[depth]].name, time);
        if (holder != PROFILE_NONE && depth + 1 == t->next.depth) {
            begin_details(t);
            json_string(&t->json, "held by", export_thread_name(t->p, holder).text);
            json_end_object(&t->json);
        }
        json_end_object(&t->json);
    }
    export_path closed = t->open;
    t->open = t->next;
    t->next = closed;
}

// A sample stands for the time before it. A gap under half a period is the clock's jitter.
static void write_slices(timeline *t, const profile_sample *samples, size_t count)
{
    uint64_t jitter =
        recording_events[t->group].is_periodic ? t->p->events[t->group].period / 2 : 0;
    uint64_t end = 0;
    for (const profile_sample *sample = samples; sample < samples + count; sample++) {
        uint64_t start = profile_sample_start(sample);
        if (sample == samples || start > end + jitter) {
            change_stack(t, 0, PROFILE_NONE, end);
            end = start;
        }
        change_stack(t, sample->stack, sample->holder, end);
        end = sample->time;
    }
    change_stack(t, 0, PROFILE_NONE, end);
}

static void write_labels(timeline *t, const profile_sample *sample)
{
    const profile *p = t->p;
    const profile_label_set *set = &p->label_sets[sample->labels];
    for (size_t i = 1; i < set->count; i++) // the thread is the track
        json_string(&t->json, profile_label_at(p, set, i).key, profile_label_at(p, set, i).text);
}

// Perfetto shows only `args`; chrome://tracing follows "sf" to the whole stack.
static void write_instants(timeline *t, const profile_sample *samples, size_t count)
{
    const profile *p = t->p;
    for (const profile_sample *sample = samples; sample < samples + count; sample++) {
        begin_entry(t, "i", p->functions[profile_leaf(p, sample->stack)].name, sample->time);
        json_integer(&t->json, "sf", sample->stack);
        begin_details(t);
        json_integer(&t->json, unit_name(p->events[t->group].unit), sample->value);
        write_labels(t, sample);
        json_begin_array(&t->json, "callers");
        uint32_t stack = p->stacks[sample->stack].parent;
        for (int n = 0; n < NEAREST_CALLERS && stack != 0; n++, stack = p->stacks[stack].parent)
            json_string(&t->json, NULL, p->functions[profile_leaf(p, stack)].name);
        json_end_array(&t->json);
        end_details_and_entry(t);
    }
}

// A caller's index is below its callee's, so stepping up from the higher finds what they share.
static size_t slices_begun(const profile *p, uint32_t previous, uint32_t stack)
{
    size_t count = 0;
    while (previous != stack) {
        count += stack > previous;
        uint32_t *higher = stack > previous ? &stack : &previous;
        *higher = p->stacks[*higher].parent;
    }
    return count;
}

static size_t one_instant(const profile *p, uint32_t previous, uint32_t stack)
{
    (void)p, (void)previous, (void)stack;
    return 1;
}

static void write_samples(timeline *t, recording_event event, const report_options *options)
{
    bool has_duration = t->p->events[event].unit == UNIT_NANOSECONDS;
    downsampled all = has_duration
                          ? downsample_to_budget(t->p, event, options, slices_begun, MAX_SLICES)
                          : downsample_to_budget(t->p, event, options, one_instant, MAX_INSTANTS);
    begin_group(t, event, all.stride);
    for (size_t at = 0, run; at < all.count; at += run) {
        run = downsample_thread_run(&all, at);
        begin_thread(t, profile_thread_of(t->p, &all.samples[at]));
        (has_duration ? write_slices : write_instants)(t, all.samples + at, run);
    }
    free(all.samples);
}

static void write_snapshots(timeline *t, recording_event event)
{
    const profile_event *e = &t->p->events[event];
    begin_group(t, event, 1);
    for (size_t i = 0; i < e->snapshot_count; i++)
        write_counter(t, recording_events[event].title, e->snapshots[i].time, e->unit,
                      e->snapshots[i].total);
}

// A viewer holds a value until the next, so a rate stands at the start of its interval.
static void write_counters(timeline *t)
{
    begin_group(t, RECORDING_EVENT_COUNTERS, 1);
    for (const counter_info *info = counter_infos; info->kind; info++) {
        counter_series series = counters_series(t->p, info->kind);
        for (size_t i = 0; series.count && i < series.count + info->is_total; i++) {
            counter_point point = series.points[i < series.count ? i : i - 1];
            begin_entry(t, "C", info->title, point.time - (i < series.count ? point.length : 0));
            begin_details(t);
            json_real(&t->json, counter_unit_names[info->unit], counter_value(point));
            end_details_and_entry(t);
        }
        free(series.points);
    }
}

static void begin_span(timeline *t, uint32_t track, const char *name, const profile_span *span)
{
    t->track = track;
    begin_entry(t, "X", name, span->start);
    json_thousandths(&t->json, "dur", span->duration);
    begin_details(t);
}

static void write_collection(timeline *t, const profile_span *span)
{
    char name[32];
    snprintf(name, sizeof name, "Generation %u", span->generation);
    begin_span(t, span->background ? BACKGROUND_TRACK : COLLECTION_TRACK, name, span);
    json_integer(&t->json, "generation", span->generation);
    json_string(&t->json, "reason", span->name);
    json_integer(&t->json, "heap before", span->heap_before);
    json_integer(&t->json, "heap after", span->heap_after);
    end_details_and_entry(t);
    write_counter(t, "Heap size", span->start + span->duration, UNIT_BYTES, span->heap_after);
}

static void write_collections(timeline *t)
{
    begin_group(t, RECORDING_EVENT_GC, 1);
    begin_track(t, PAUSE_TRACK, "Pauses");
    begin_track(t, COLLECTION_TRACK, "Collections");
    begin_track(t, BACKGROUND_TRACK, "Background collections");
    for (size_t i = 0; i < t->p->span_count; i++) {
        const profile_span *span = &t->p->spans[i];
        if (span->kind == RECORDING_SPAN_GC) {
            write_collection(t, span);
        } else if (span->kind == RECORDING_SPAN_PAUSE) {
            begin_span(t, PAUSE_TRACK, "Pause", span);
            json_string(&t->json, "reason", span->name);
            end_details_and_entry(t);
        }
    }
}

static void write_compilations(timeline *t)
{
    begin_group(t, RECORDING_EVENT_JIT, 1);
    bool *named = memory_new(t->p->thread_count, sizeof *named);
    for (size_t i = 0; i < t->p->span_count; i++) {
        const profile_span *span = &t->p->spans[i];
        if (span->kind != RECORDING_SPAN_JIT)
            continue;
        if (!named[span->thread])
            begin_thread(t, span->thread);
        named[span->thread] = true;
        begin_span(t, t->p->threads[span->thread].tid, span->name, span);
        json_string(&t->json, "tier", recording_tier_name(span->tier));
        json_integer(&t->json, "code size", span->code_size);
        end_details_and_entry(t);
    }
    free(named);
}

// For what overlaps, and is on no thread: viewers give the async slices of one name one track.
// The caller may add details to the end, and ends the entry.
static void begin_async(timeline *t, const char *name, size_t id, uint64_t start, uint64_t end)
{
    for (int is_end = 0; is_end <= 1; is_end++) {
        begin_entry(t, is_end ? "e" : "b", name, is_end ? end : start);
        json_string(&t->json, "cat", recording_event_name(t->group));
        json_integer(&t->json, "id", id);
        if (!is_end)
            json_end_object(&t->json);
    }
    begin_details(t);
}

static void write_request(timeline *t, const profile_request *request, size_t id)
{
    begin_async(t, request->route, id, request->start, request->end);
    json_integer(&t->json, "request", request->number);
    json_integer(&t->json, "status", request->status);
    json_integer(&t->json, "count", request->count);
    if (*request->trace_id)
        json_string(&t->json, RECORDING_LABEL_TRACE_ID, request->trace_id);
    end_details_and_entry(t);
}

static void write_awaits(timeline *t)
{
    const profile *p = t->p;
    const profile_event *e = &p->events[RECORDING_EVENT_AWAIT];
    size_t stride = e->sample_count / MAX_ASYNC_SLICES + 1;
    begin_group(t, RECORDING_EVENT_AWAIT, stride);
    uint32_t *sites = sites_by_stack(p);
    for (size_t i = 0; i < e->sample_count; i += stride) {
        const profile_sample *sample = &e->samples[i];
        uint32_t site = sites[sample->stack] ? sites[sample->stack] : sample->stack;
        begin_async(t, p->functions[profile_leaf(p, site)].name, i + 1,
                    profile_sample_start(sample), sample->time);
        json_string(&t->json, "state", p->functions[profile_leaf(p, sample->stack)].name);
        json_integer(&t->json, "count", sample->others + 1u);
        write_labels(t, sample);
        end_details_and_entry(t);
    }
    free(sites);
}

static void write_requests(timeline *t, FILE *remarks)
{
    begin_group(t, RECORDING_EVENT_REQUEST, 1);
    request_table table = requests_by_route(t->p);
    size_t count;
    const profile_request **slowest = requests_slowest(&table, MAX_ASYNC_SLICES, &count);
    for (size_t i = 0; i < count; i++)
        write_request(t, slowest[i], i + 1);
    if (count < t->p->requests.count && remarks)
        fprintf(remarks,
                "note: too much for a viewer: only the %zu slowest requests are shown. "
                "For all of them, choose a part with --from, --to or --route\n",
                count);
    free((void *)slowest);
    request_table_free(&table);
}

static bool is_shown(const profile *p, const report_options *options, recording_event event)
{
    return p->events[event].recorded && (!recording_events[event].has_stacks ||
                                         !options->event_chosen || event == options->event);
}

// The table that the "sf" of an instant refers to.
static void write_stack_frames(json *j, const profile *p, const report_options *options)
{
    bool *used = memory_new(p->stack_count, sizeof *used);
    RECORDING_FOR_EACH_EVENT (event) {
        const profile_event *e = &p->events[event];
        bool has_instants = is_shown(p, options, event) && e->unit != UNIT_NANOSECONDS &&
                            !recording_events[event].has_snapshots;
        for (size_t i = 0; has_instants && i < e->sample_count; i++)
            used[e->samples[i].stack] = true;
    }
    json_begin_object(j, "stackFrames");
    for (uint32_t stack = (uint32_t)p->stack_count - 1; stack > 0; stack--) {
        if (!used[stack])
            continue;
        uint32_t parent = p->stacks[stack].parent;
        used[parent] = true;
        char id[16];
        snprintf(id, sizeof id, "%u", stack);
        json_begin_object(j, id);
        json_string(j, "name", p->functions[profile_leaf(p, stack)].name);
        if (parent != 0)
            json_integer(j, "parent", parent);
        json_end_object(j);
    }
    json_end_object(j);
    free(used);
}

void report_write_timeline(FILE *out, const profile *p, const report_options *options)
{
    timeline t = {.json = {.to = sink_open(out)}, .p = p};
    json_begin_object(&t.json, NULL);
    json_begin_array(&t.json, "traceEvents");
    RECORDING_FOR_EACH_EVENT (event) {
        if (!is_shown(p, options, event))
            continue;
        if (event == RECORDING_EVENT_GC)
            write_collections(&t);
        else if (event == RECORDING_EVENT_JIT)
            write_compilations(&t);
        else if (event == RECORDING_EVENT_REQUEST)
            write_requests(&t, options->remarks);
        else if (event == RECORDING_EVENT_AWAIT)
            write_awaits(&t);
        else if (event == RECORDING_EVENT_COUNTERS)
            write_counters(&t);
        else if (recording_events[event].has_snapshots)
            write_snapshots(&t, event);
        else
            write_samples(&t, event, options);
    }
    json_end_array(&t.json);
    write_stack_frames(&t.json, p, options);
    json_begin_object(&t.json, "otherData");
    json_string(&t.json, "command", export_title(p));
    json_begin_array(&t.json, "caveats");
    char *caveats = report_caveat_lines(p, RECORDING_EVENT_NONE);
    for (const char *line = caveats; *line; line += strlen(line) + 1)
        json_string(&t.json, NULL, line);
    free(caveats);
    json_end_array(&t.json);
    json_end_object(&t.json);
    json_end_object(&t.json);
    sink_close(t.json.to);
    fputc('\n', out);
    free(t.open.functions);
    free(t.next.functions);
}
