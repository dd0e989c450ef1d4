// Chooses the page's time buckets, and sums an event's samples into rows by bucket.
#include "report/html/html_rows.h"

#include "util/command/map.h"
#include "util/command/memory.h"

#include <string.h>

enum {
    MIN_BUCKET_WIDTH = 1000000,
    MAX_BUCKETS = 1000,
    MIN_BUCKETS = 100,
    MANY_SAMPLES = 1000000, // past this, fewer buckets merge more of them
};

html_buckets html_choose_buckets(const profile *p)
{
    size_t samples = 0;
    RECORDING_FOR_EACH_EVENT (event)
        samples += p->events[event].sample_count;
    uint64_t max_buckets = samples > MANY_SAMPLES ? MIN_BUCKETS : MAX_BUCKETS;
    uint64_t width = MIN_BUCKET_WIDTH;
    for (unsigned step = 0; (p->to - p->from) / max_buckets > width; step++) // 1, 2, 5, 10...
        width = step % 3 == 1 ? width / 2 * 5 : width * 2;
    uint64_t origin = p->from - p->from % width;
    uint32_t count = p->to > origin ? (uint32_t)((p->to - origin - 1) / width + 1) : 1;
    return (html_buckets){origin, width, count};
}

typedef struct {
    const profile *p;
    html_buckets buckets;
    uint32_t waiting; // the function [waiting], or PROFILE_NONE
    html_rows result;
    index_map latest; // for each stack and thread, its newest row
} row_builder;

static uint16_t bucket_at(const row_builder *s, uint64_t time)
{
    uint64_t bucket = time > s->buckets.origin ? (time - s->buckets.origin) / s->buckets.width : 0;
    return (uint16_t)(bucket < s->buckets.count ? bucket : s->buckets.count - 1);
}

// A thread's samples come nearly in order, so only the newest row can be the one to add to. If
// they do not, the cost is a row more.
static void add(row_builder *s, const profile_sample *sample, uint16_t bucket, uint64_t value,
                uint64_t count)
{
    html_rows *result = &s->result;
    uint32_t thread = profile_thread_of(s->p, sample);
    uint64_t key = map_pair(sample->stack, thread);
    uint32_t at = map_get(&s->latest, key);
    uint32_t holder = sample->holder == PROFILE_NONE ? 0 : sample->holder + 1;
    if (at >= result->count || result->rows[at].bucket != bucket ||
        result->rows[at].holder != holder) {
        bool waiting =
            s->waiting != PROFILE_NONE && profile_leaf(s->p, sample->stack) == s->waiting;
        uint32_t caller = waiting ? s->p->stacks[sample->stack].parent : 0;
        html_row row = {.thread = thread, .holder = holder, .bucket = bucket, .part = waiting};
        row.stack = caller != 0 ? caller : sample->stack;
        at = (uint32_t)result->count;
        map_set(&s->latest, key, at);
        APPEND(result->rows, result->count, row);
    }
    result->rows[at].value += value;
    result->rows[at].count += count;
}

// A long wait is one sample, at its end, but belongs to all the time that it took.
static void spread(row_builder *s, const profile_sample *sample)
{
    uint64_t from = profile_sample_start(sample);
    uint64_t left = sample->value;
    uint16_t last = bucket_at(s, sample->time - (sample->time > 0));
    for (uint16_t bucket = bucket_at(s, from); bucket < last; bucket++) {
        uint64_t to = s->buckets.origin + (bucket + 1) * s->buckets.width;
        uint64_t part = (to - from) * (sample->others + 1u);
        add(s, sample, bucket, part, 0);
        left -= part;
        from = to;
    }
    add(s, sample, last, left, sample->count);
}

// Of the snapshots in one bucket, only the last is kept.
static void add_snapshots(row_builder *s, const profile_event *e)
{
    for (size_t i = 0; i < e->snapshot_count; i++) {
        const profile_snapshot *snapshot = &e->snapshots[i];
        uint16_t bucket = bucket_at(s, snapshot->time);
        if (i + 1 < e->snapshot_count && bucket_at(s, snapshot[1].time) == bucket)
            continue;
        APPEND(s->result.snapshots, s->result.snapshot_count, bucket);
        for (size_t n = 0; n < snapshot->sample_count; n++) {
            const profile_sample *sample = &snapshot->samples[n];
            add(s, sample, bucket, sample->value, sample->count);
        }
    }
}

static void add_samples(row_builder *s, recording_event kind)
{
    const profile_event *event = &s->p->events[kind];
    bool waits = recording_events[kind].has_waits;
    for (size_t i = 0; i < event->sample_count; i++) {
        profile_sample sample = event->samples[i];
        if (recording_events[kind].is_periodic)
            sample.count = 1; // samples, as the text formats count them, and not the clock's ticks
        if (waits && sample.value > s->buckets.width && sample.value > event->period)
            spread(s, &sample);
        else
            add(s, &sample, bucket_at(s, sample.time), sample.value, sample.count);
    }
}

html_rows html_sum_rows(const profile *p, recording_event event, html_buckets buckets)
{
    row_builder s = {.p = p, .buckets = buckets, .waiting = PROFILE_NONE};
    for (uint32_t i = 0; recording_events[event].has_states && i < p->function_count; i++)
        if (strcmp(p->functions[i].name, "[waiting]") == 0)
            s.waiting = i;
    if (recording_events[event].has_snapshots)
        add_snapshots(&s, &p->events[event]);
    else
        add_samples(&s, event);
    map_free(&s.latest);
    return s.result;
}

void html_write_rows(json *j, const html_row *rows, size_t count, bool holders)
{
    static const char *const names[] = {"stack", "thread", "bucket", "part",
                                        "value", "count",  "holder"};
    json_begin_object(j, "rows");
    for (size_t column = 0; column < sizeof names / sizeof *names - !holders; column++) {
        json_begin_array(j, names[column]);
        for (size_t i = 0; i < count; i++) {
            const html_row *r = &rows[i];
            const uint64_t cells[] = {r->stack, r->thread, r->bucket, r->part,
                                      r->value, r->count,  r->holder};
            json_integer(j, NULL, cells[column]);
        }
        json_end_array(j);
    }
    json_end_object(j);
}
