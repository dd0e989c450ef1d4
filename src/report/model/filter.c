// Keeps the samples, snapshots and spans that match labels, a time range and names.
#include "report/model/profile.h"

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
    bool *label_sets;
    bool *threads;   // whether each matches with no other label
    uint8_t *stacks; // NULL if every stack is kept
} selection;

static bool label_matches(profile_label label, profile_label_filter filter)
{
    const char *wanted = filter.wanted;
    if (strcmp(label.key, filter.key) != 0)
        return false;
    bool by_id = label.has_id && *wanted && !wanted[strspn(wanted, "0123456789")];
    return by_id ? strtoull(wanted, NULL, 10) == label.id : pattern_matches(wanted, label.text);
}

/// A bit for each of the filter's labels that this one does not match.
static uint32_t mismatches(profile_label label, const profile_filter *filter)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < filter->label_count; i++)
        bits |= (uint32_t)!label_matches(label, filter->labels[i]) << i;
    return bits;
}

static bool is_of_request(const profile *p, const profile_label_set *set, uint64_t number)
{
    return number <= p->requests.count && set->request &&
           set->request == p->requests.items[number - 1].id;
}

// Each label is matched once, since its text may be long and in many sets.
static void select_labels(const profile *p, const profile_filter *filter, selection *s)
{
    uint32_t *threads = memory_new(p->thread_count + p->other_label_count, sizeof *threads);
    uint32_t *others = threads + p->thread_count;
    uint32_t unrouted = 0; // a bit for each of the filter's labels that asks for no route
    for (size_t i = 0; i < filter->label_count; i++)
        unrouted |= (uint32_t)(strcmp(filter->labels[i].key, RECORDING_LABEL_ROUTE) == 0 &&
                               pattern_matches(PROFILE_NO_REQUEST, filter->labels[i].wanted))
                    << i;
    s->threads = memory_new(p->thread_count, sizeof *s->threads);
    s->label_sets = memory_new(p->label_set_count, sizeof *s->label_sets);
    for (uint32_t i = 0; i < p->thread_count; i++) {
        threads[i] = mismatches(profile_label_at(p, &(profile_label_set){.thread = i}, 0), filter);
        s->threads[i] = !threads[i] && !filter->request;
    }
    for (size_t i = 0; i < p->other_label_count; i++)
        others[i] = mismatches(p->other_labels[i], filter);
    for (size_t i = 0; i < p->label_set_count; i++) {
        const profile_label_set *set = &p->label_sets[i];
        uint32_t unmatched = threads[set->thread];
        if (unrouted && !profile_find_label(p, set, RECORDING_LABEL_ROUTE))
            unmatched &= ~unrouted;
        for (size_t n = 1; n < set->count; n++)
            unmatched &= others[set->first_other + n - 1];
        s->label_sets[i] =
            !unmatched && (!filter->request || is_of_request(p, set, filter->request));
    }
    free(threads);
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
    uint64_t waits = sample->others + 1u;
    if (sample->time > s->to && sample->time - s->to < sample->value / waits) {
        sample->value -= (sample->time - s->to) * waits;
        sample->time = s->to;
    }
    if (s->from && sample->time >= s->from && sample->time - s->from < sample->value / waits)
        sample->value = (sample->time - s->from) * waits;
}

static bool keeps(const selection *s, const profile_sample *sample)
{
    return sample->time >= s->from && sample->time <= s->to && s->label_sets[sample->labels] &&
           (!s->stacks || s->stacks[sample->stack] == INCLUDED);
}

// A request is kept whole if any of its sample is.
static void filter_requests(profile *p, const selection *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < p->requests.count; i++) {
        profile_sample sample = p->events[RECORDING_EVENT_REQUEST].samples[i];
        clip(s, &sample);
        if (keeps(s, &sample))
            p->requests.items[kept++] = p->requests.items[i];
    }
    p->requests.count = kept;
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
        if (keeps(s, &sample)) {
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

static void filter_snapshots(profile_event *e, const selection *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < e->snapshot_count; i++) {
        profile_snapshot snapshot = e->snapshots[i];
        snapshot.total = filter_samples(s, false, snapshot.samples, &snapshot.sample_count);
        if (snapshot.time >= s->from && snapshot.time <= s->to)
            e->snapshots[kept++] = snapshot;
        else
            free(snapshot.samples);
    }
    e->snapshot_count = kept;
    memory_sort(e->snapshots, kept, sizeof *e->snapshots, by_time);
    free(e->samples); // those of a snapshot that the recording ends inside
    profile_snapshot last = kept ? e->snapshots[kept - 1] : (profile_snapshot){0};
    e->samples = last.samples;
    e->sample_count = last.sample_count;
    e->total = last.total;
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
        .stacks = select_stacks(p, filter),
    };
    select_labels(p, filter, &s);
    p->filtered = filter->label_count || filter->request || filter->from || filter->to || s.stacks;
    p->to = s.to < p->duration ? s.to : p->duration;
    p->from = s.from < p->to ? s.from : p->to;
    filter_requests(p, &s);
    RECORDING_FOR_EACH_EVENT (event) {
        profile_event *e = &p->events[event];
        if (recording_events[event].has_snapshots)
            filter_snapshots(e, &s);
        else
            e->total =
                filter_samples(&s, recording_events[event].has_waits, e->samples, &e->sample_count);
    }
    filter_spans(p, &s, filter);
    free(s.label_sets);
    free(s.threads);
    free(s.stacks);
}
