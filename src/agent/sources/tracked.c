// Keeps the samples in one array, downsamples them when it is full, and sums them into rows.
#include "agent/sources/tracked.h"

#include "agent/base/os.h"
#include "agent/sources/rate_limit.h"

#include <stdlib.h>

enum {
    FIRST_MIN_BYTES = 128 * 1024,
    MAX_SNAPSHOTS_PER_DOUBLING = 200, // of the recording's length
};

#define MIN_INTERVAL (200 * OS_MILLISECOND)
#define INTERVAL_PER_ROW OS_MILLISECOND
#define INTERVAL_PER_SAMPLE (20 * OS_MICROSECOND)

// Keeps a sample of under `min_bytes` with a chance in proportion to its bytes, to stand for those
// that are not.
static bool downsample(const tracked_set *set, tracked_sample *t)
{
    if (t->bytes >= set->min_bytes)
        return true;
    if (!rate_limit_divide(t->bytes, set->min_bytes))
        return false;
    t->count = (uint64_t)((double)t->count * (double)set->min_bytes / (double)t->bytes);
    t->bytes = set->min_bytes;
    return true;
}

static void prune(tracked_set *set, cameo_scope *s)
{
    size_t kept = 0;
    for (tracked_sample *t = set->samples; t < set->samples + set->count; t++) {
        if (set->rules->is_held(s, t->key) && downsample(set, t))
            set->samples[kept++] = *t;
        else
            set->rules->release(s, t->key);
    }
    set->count = kept;
}

static void make_room(tracked_set *set, cameo_scope *s)
{
    for (prune(set, s); set->count > TRACKED_MAX - TRACKED_MAX / 8; prune(set, s))
        set->min_bytes = set->min_bytes ? 2 * set->min_bytes : FIRST_MIN_BYTES;
}

void tracked_add(tracked_set *set, cameo_scope *s, const recording_sample *sample, tracked_key key)
{
    if (set->count == TRACKED_MAX)
        make_room(set, s);
    tracked_sample t = {key,         sample->time,  sample->value, sample->count,
                        sample->tid, sample->stack, sample->leaf,  .labels = sample->labels};
    if (downsample(set, &t))
        set->samples[set->count++] = t;
    else
        set->rules->release(s, key);
}

static int by_origin(const void *left, const void *right)
{
    const tracked_sample *a = left, *b = right;
    if (a->stack != b->stack)
        return a->stack < b->stack ? -1 : 1;
    if (a->leaf != b->leaf)
        return a->leaf < b->leaf ? -1 : 1;
    if (a->labels != b->labels)
        return a->labels < b->labels ? -1 : 1;
    return (a->tid > b->tid) - (a->tid < b->tid);
}

// One sample for each stack, leaf, set of labels and thread. Returns how many.
static size_t write_rows(tracked_set *set, recording_writer *writer, uint32_t event, uint64_t now)
{
    qsort(set->samples, set->count, sizeof *set->samples, by_origin);
    size_t rows = 0;
    for (const tracked_sample *t = set->samples, *end = t + set->count; t < end;) {
        recording_sample row = {.event = event,
                                .time = now,
                                .tid = t->tid,
                                .stack = t->stack,
                                .leaf = t->leaf,
                                .labels = t->labels};
        for (const tracked_sample *first = t; t < end && by_origin(first, t) == 0; t++) {
            row.value += t->shown;
            row.count += t->shown ? t->count : 0;
        }
        if (row.value) {
            recording_write(writer, &row);
            rows++;
        }
    }
    return rows;
}

// A row is a sum of samples, so only the period can tell `diff` that they were downsampled, and are
// noisier. It is their mean size, weighted by size, less those that are one whole object.
static void write_period(const tracked_set *set, recording_writer *writer, recording_source source)
{
    double sum = 0, squares = 0;
    for (const tracked_sample *t = set->samples; t < set->samples + set->count; t++) {
        double bytes = t->count > 1 ? (double)t->shown : 0;
        sum += bytes;
        squares += bytes * bytes;
    }
    if (squares > sum * (double)source.period)
        source.period = (uint64_t)(squares / sum);
    recording_write(writer, &source);
}

void tracked_write_snapshot(tracked_set *set, const source_context *context,
                            recording_source source, uint64_t heap_size)
{
    uint64_t now = samples_now();
    prune(set, context->scope);
    for (tracked_sample *t = set->samples; t < set->samples + set->count; t++)
        t->shown = set->rules->measure(t);
    write_period(set, context->writer, source);
    size_t rows = write_rows(set, context->writer, source.event, now);
    recording_write(context->writer, &(recording_snapshot){now, heap_size, source.event});
    set->next_snapshot = now + MIN_INTERVAL + rows * INTERVAL_PER_ROW +
                         set->count * INTERVAL_PER_SAMPLE +
                         (now - set->segment_start) / MAX_SNAPSHOTS_PER_DOUBLING;
}

void tracked_begin_segment(tracked_set *set, recording_writer *writer)
{
    set->segment_start = set->next_snapshot = samples_now();
    qsort(set->samples, set->count, sizeof *set->samples, by_origin);
    tracked_sample before = {0};
    for (tracked_sample *t = set->samples; t < set->samples + set->count; t++) {
        if (t->leaf != before.leaf)
            recording_carry_id(writer, RECORDING_STRING, t->leaf);
        if (t->labels != before.labels)
            recording_carry_id(writer, RECORDING_STRING, t->labels);
        bool is_carried = t > set->samples && t->stack == before.stack;
        before = *t;
        t->stack = is_carried ? t[-1].stack : recording_carry_stack(writer, t->stack);
    }
}

void tracked_release_all(tracked_set *set, cameo_scope *s)
{
    for (; set->count; set->count--)
        set->rules->release(s, set->samples[set->count - 1].key);
}
