// Chooses the page's time buckets, and sums an event's samples into rows by bucket.
#include "report/html/html_rows.h"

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

static uint16_t bucket_at(html_buckets buckets, uint64_t time)
{
    uint64_t bucket = time > buckets.origin ? (time - buckets.origin) / buckets.width : 0;
    return (uint16_t)(bucket < buckets.count ? bucket : buckets.count - 1);
}

static bool can_merge(const html_row *a, const html_row *b)
{
    return a->bucket == b->bucket && a->stack == b->stack && a->other == b->other &&
           a->thread == b->thread && a->group == b->group && a->holder == b->holder &&
           a->part == b->part;
}

// A thread's samples come nearly in order, so only the newest row can be the one to add to. If
// they do not, or two keys collide, the cost is a row more.
static void add(html_row_builder *rows, html_row row)
{
    html_rows *result = &rows->result;
    uint64_t key = map_pair(row.stack, row.thread ^ (uint32_t)row.part << 28);
    if (row.other || row.group)
        key ^= map_hash(map_pair(row.other, row.group));
    if (rows->is_unordered)
        key ^= row.bucket;
    uint32_t at = map_get(&rows->latest, key);
    if (at < result->count && can_merge(&result->rows[at], &row)) {
        result->rows[at].value += row.value;
        result->rows[at].count += row.count;
    } else {
        map_set(&rows->latest, key, (uint32_t)result->count);
        APPEND(result->rows, result->count, row);
    }
}

void html_spread_row(html_row_builder *rows, html_row row, uint64_t end, uint64_t length)
{
    uint64_t from = end > length ? end - length : 0;
    html_row part = row;
    part.count = 0;
    row.bucket = bucket_at(rows->buckets, end - (end > 0));
    for (part.bucket = bucket_at(rows->buckets, from); part.bucket < row.bucket; part.bucket++) {
        uint64_t to = rows->buckets.origin + (part.bucket + 1) * rows->buckets.width;
        part.value = requests_scale(row.value, (double)(to - from) / (double)(end - from));
        add(rows, part);
        row.value -= part.value;
        from = to;
    }
    add(rows, row);
}

html_rows html_finish_rows(html_row_builder *rows)
{
    map_free(&rows->latest);
    return rows->result;
}

typedef struct {
    const profile *p;
    recording_event event;
    const html_groups *groups;
    uint32_t waiting; // the function [waiting], or PROFILE_NONE
    html_row_builder rows;
} event_summer;

static uint32_t without_leaf(const profile *p, uint32_t stack)
{
    return p->stacks[stack].parent ? p->stacks[stack].parent : stack;
}

static html_row row_of(const event_summer *s, const profile_sample *sample, uint64_t time)
{
    bool waiting = s->waiting != PROFILE_NONE && profile_leaf(s->p, sample->stack) == s->waiting;
    return (html_row){
        .stack = waiting ? without_leaf(s->p, sample->stack) : sample->stack,
        .other = waiting ? without_leaf(s->p, sample->other_stack) : sample->other_stack,
        .thread = html_has_threads(s->event) ? profile_thread_of(s->p, sample) : 0,
        .group = s->groups->of_label_set[sample->labels],
        .holder = sample->holder == PROFILE_NONE ? 0 : sample->holder + 1,
        .bucket = bucket_at(s->rows.buckets, time),
        .part = waiting,
        .value = sample->value,
        // Samples, as the text formats count them, and not the clock's ticks.
        .count = recording_events[s->event].is_periodic ? 1 : sample->count,
    };
}

// Of the snapshots in one bucket, only the last is kept.
static void add_snapshots(event_summer *s, const profile_event *e)
{
    for (size_t i = 0; i < e->snapshot_count; i++) {
        const profile_snapshot *snapshot = &e->snapshots[i];
        uint16_t bucket = bucket_at(s->rows.buckets, snapshot->time);
        if (i + 1 < e->snapshot_count && bucket_at(s->rows.buckets, snapshot[1].time) == bucket)
            continue;
        APPEND(s->rows.result.snapshots, s->rows.result.snapshot_count, bucket);
        for (size_t n = 0; n < snapshot->sample_count; n++)
            add(&s->rows, row_of(s, &snapshot->samples[n], snapshot->time));
    }
}

// A long wait is one sample, at its end, but belongs to all the time that it took. A sample of
// `request` or `await` may stand for many that waited at once.
static void add_samples(event_summer *s, const profile_event *e)
{
    for (size_t i = 0; i < e->sample_count; i++) {
        const profile_sample *sample = &e->samples[i];
        html_row row = row_of(s, sample, sample->time);
        uint64_t waits = s->event == RECORDING_EVENT_REQUEST ? sample->count : sample->others + 1u;
        uint64_t length = recording_events[s->event].has_waits ? sample->value / waits : 0;
        if (length > s->rows.buckets.width && length > e->period)
            html_spread_row(&s->rows, row, sample->time, length);
        else
            add(&s->rows, row);
    }
}

html_rows html_sum_rows(const profile *p, recording_event event, const html_groups *groups,
                        html_buckets buckets)
{
    event_summer s = {
        p, event, groups, PROFILE_NONE, {buckets, .is_unordered = !html_has_threads(event)}};
    for (uint32_t i = 0; recording_events[event].has_states && i < p->function_count; i++)
        if (strcmp(p->functions[i].name, "[waiting]") == 0)
            s.waiting = i;
    if (recording_events[event].has_snapshots)
        add_snapshots(&s, &p->events[event]);
    else
        add_samples(&s, &p->events[event]);
    return html_finish_rows(&s.rows);
}

static uint64_t cell_of(const html_row *r, size_t column)
{
    const uint64_t cells[] = {r->stack, r->thread, r->bucket, r->part, r->value,
                              r->count, r->holder, r->other,  r->group};
    return cells[column];
}

void html_write_rows(json *j, const html_row *rows, size_t count)
{
    static const char *const names[] = {"stack", "thread", "bucket", "part", "value",
                                        "count", "holder", "other",  "group"};
    const size_t first_optional = 6;
    json_begin_object(j, "rows");
    for (size_t column = 0; column < sizeof names / sizeof *names; column++) {
        bool is_needed = column < first_optional;
        for (size_t i = 0; !is_needed && i < count; i++)
            is_needed = cell_of(&rows[i], column) != 0;
        if (!is_needed)
            continue;
        json_begin_array(j, names[column]);
        for (size_t i = 0; i < count; i++)
            json_integer(j, NULL, cell_of(&rows[i], column));
        json_end_array(j);
    }
    json_end_object(j);
}
