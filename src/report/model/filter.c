// Keeps the samples, snapshots and spans that match a thread, a time range and names.
#include "report/load/load.h"

#include "util/command/memory.h"
#include "util/pattern.h"

#include <stdlib.h>
#include <string.h>

enum {
    INCLUDED = 1,
    EXCLUDED = 2
};

typedef struct {
    uint64_t from, to;
    bool *threads;
    uint8_t *stacks; // NULL if every stack is kept
} selection;

static bool *select_threads(profile *p, const char *wanted)
{
    bool *kept = memory_new(p->thread_count, sizeof *kept);
    bool by_id = wanted && *wanted && !wanted[strspn(wanted, "0123456789")];
    for (size_t i = 0; i < p->thread_count; i++) {
        const profile_thread *thread = &p->threads[i];
        kept[i] = !wanted || (by_id ? strtoull(wanted, NULL, 10) == thread->tid
                                    : pattern_matches(wanted, thread->name));
    }
    return kept;
}

static uint8_t match_name(const profile_filter *filter, const char *name)
{
    return (!filter->include || pattern_matches(filter->include, name) ? INCLUDED : 0) |
           (filter->exclude && pattern_matches(filter->exclude, name) ? EXCLUDED : 0);
}

static uint8_t *select_stacks(const profile *p, const profile_filter *filter)
{
    if (!filter->include && !filter->exclude)
        return NULL;
    uint8_t *functions = memory_new(p->function_count, 1);
    for (size_t i = 0; i < p->function_count; i++)
        functions[i] = match_name(filter, p->functions[i].name);
    uint8_t *stacks = memory_new(p->stack_count, 1);
    for (uint32_t i = 1; i < p->stack_count; i++)
        stacks[i] = stacks[p->stacks[i].parent] | functions[profile_leaf(p, i)];
    free(functions);
    return stacks;
}

// A wait is one sample, at its end, but belongs to all the time that it took.
static void clip(const selection *s, profile_sample *sample)
{
    if (sample->time > s->to && sample->time - s->to < sample->value) {
        sample->value -= sample->time - s->to;
        sample->time = s->to;
    }
    if (s->from && sample->time >= s->from && sample->time - s->from < sample->value)
        sample->value = sample->time - s->from;
}

/// Returns the total of those kept.
static uint64_t filter_samples(const selection *s, bool are_waits, profile_sample *samples,
                               size_t *count)
{
    size_t kept = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < *count; i++) {
        profile_sample sample = samples[i];
        if (are_waits)
            clip(s, &sample);
        if (sample.time >= s->from && sample.time <= s->to && s->threads[sample.thread] &&
            (!s->stacks || s->stacks[sample.stack] == INCLUDED)) {
            samples[kept++] = sample;
            total += sample.value;
        }
    }
    *count = kept;
    return total;
}

static int by_time(const void *a, const void *b)
{
    return COMPARE(((const profile_snapshot *)a)->time, ((const profile_snapshot *)b)->time);
}

static void filter_snapshots(profile *p, const selection *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < p->snapshot_count; i++) {
        profile_snapshot snapshot = p->snapshots[i];
        snapshot.total = filter_samples(s, false, snapshot.samples, &snapshot.sample_count);
        if (snapshot.time >= s->from && snapshot.time <= s->to)
            p->snapshots[kept++] = snapshot;
        else
            free(snapshot.samples);
    }
    p->snapshot_count = kept;
    memory_sort(p->snapshots, kept, sizeof *p->snapshots, by_time);
    if (kept) {
        profile_event *live = &p->events[RECORDING_EVENT_LIVE];
        live->samples = p->snapshots[kept - 1].samples;
        live->sample_count = p->snapshots[kept - 1].sample_count;
        live->total = p->snapshots[kept - 1].total;
    }
}

static int by_start(const void *left, const void *right)
{
    const profile_span *a = left;
    const profile_span *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(b->duration, a->duration);
}

static void clip_span(const selection *s, profile_span *span)
{
    uint64_t end = span->start + span->duration;
    if (span->start < s->from)
        span->start = s->from;
    span->duration = (end < s->to ? end : s->to) - span->start;
}

// A collection holds up every thread and has no name to match, so only time selects it.
static void filter_spans(profile *p, const selection *s, const profile_filter *filter)
{
    size_t kept = 0;
    for (size_t i = 0; i < p->span_count; i++) {
        profile_span span = p->spans[i];
        if (span.start + span.duration >= s->from && span.start <= s->to &&
            (span.kind != RECORDING_SPAN_JIT ||
             (s->threads[span.thread] && match_name(filter, span.name) == INCLUDED)))
            p->spans[kept++] = span;
    }
    p->span_count = kept;
    memory_sort(p->spans, kept, sizeof *p->spans, by_start);
    // After the sort, so that a pause stays before its collection when both are cut to one length.
    for (size_t i = 0; i < kept; i++)
        clip_span(s, &p->spans[i]);
}

void profile_apply_filter(profile *p, const profile_filter *filter)
{
    selection s = {
        .from = filter->from,
        .to = filter->to ? filter->to : UINT64_MAX,
        .threads = select_threads(p, filter->thread),
        .stacks = select_stacks(p, filter),
    };
    p->filtered = filter->thread || filter->from || filter->to || s.stacks;
    p->to = s.to < p->duration ? s.to : p->duration;
    p->from = s.from < p->to ? s.from : p->to;
    for (recording_event kind = 0; kind < RECORDING_EVENT_COUNT; kind++) {
        profile_event *event = &p->events[kind];
        bool are_waits = kind == RECORDING_EVENT_WALL || kind == RECORDING_EVENT_LOCK;
        event->total = filter_samples(&s, are_waits, event->samples, &event->sample_count);
    }
    filter_snapshots(p, &s);
    filter_spans(p, &s, filter);
    free(s.threads);
    free(s.stacks);
}
