// Joins the methods of two profiles by name, and estimates the sampling noise of each side.
#include "report/model/diff.h"

#include "report/model/totals.h"
#include "util/command/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t count_threads(const profile *p, const profile_event *event)
{
    bool *seen = memory_new(p->thread_count, sizeof *seen);
    size_t count = 0;
    for (size_t i = 0; i < event->sample_count; i++) {
        uint32_t thread = profile_thread_of(p, &event->samples[i]);
        count += !seen[thread];
        seen[thread] = true;
    }
    free(seen);
    return count;
}

// Weighted by value, so that a few large samples count as the large noise that they cause.
static double typical_value(const profile_event *event)
{
    double squares = 0;
    for (size_t i = 0; i < event->sample_count; i++)
        squares += (double)event->samples[i].value * (double)event->samples[i].value;
    return event->total > 0 ? squares / (double)event->total : (double)event->period;
}

// A live sample is the sum of the allocation samples of one stack and thread. Each of those stands
// for one period, which grows if the agent downsamples them, or for one large object. `alloc` shows
// their size for each stack. A `nativemem` sample is such a sum too.
static double typical_live_weight(const profile *p, recording_event kind)
{
    const profile_event *live = &p->events[kind];
    const profile_event *alloc = &p->events[RECORDING_EVENT_ALLOC];
    struct {
        double sum, squares;
    } *allocated = memory_new(p->stack_count, sizeof *allocated);
    for (size_t i = 0; i < alloc->sample_count; i++) {
        const profile_sample *s = &alloc->samples[i];
        allocated[s->stack].sum += (double)s->value;
        allocated[s->stack].squares += (double)s->value * (double)s->value;
    }
    double squares = 0;
    for (size_t i = 0; i < live->sample_count; i++) {
        const profile_sample *s = &live->samples[i];
        double value = (double)s->value, weight = fmax((double)live->period, value / s->count);
        if (allocated[s->stack].sum > 0)
            weight = fmax(weight, allocated[s->stack].squares / allocated[s->stack].sum);
        squares += value * fmin(value, weight);
    }
    free(allocated);
    return live->total > 0 ? squares / (double)live->total : (double)live->period;
}

static double measure_step(const profile *p, recording_event kind, bool periodic)
{
    const profile_event *event = &p->events[kind];
    if (kind == RECORDING_EVENT_HEAP) // it is not sampled
        return 0;
    if (kind == RECORDING_EVENT_LIVE || kind == RECORDING_EVENT_NATIVEMEM)
        return typical_live_weight(p, kind);
    // A clock may tick more slowly than it was asked to. A long wait says nothing of that, since
    // it was polled in every period.
    if (periodic && !recording_events[kind].has_waits && event->sample_count > 0)
        return fmax((double)event->period, (double)event->total / (double)event->sample_count);
    return periodic ? (double)event->period : typical_value(event);
}

static diff_side measure_side(const profile *p, recording_event kind, double scale)
{
    const profile_event *event = &p->events[kind];
    diff_side side = {.p = p, .scale = scale, .total = scale * (double)event->total};
    side.periodic = recording_events[kind].is_periodic && event->period;
    side.step = scale * measure_step(p, kind, side.periodic);
    // Each thread's clock is cut off up to one sample short.
    if (side.periodic)
        side.floor = side.step * side.step * (double)count_threads(p, event);
    side.row_of = memory_new(p->function_count, sizeof *side.row_of);
    memset(side.row_of, 0xFF, p->function_count * sizeof *side.row_of);
    return side;
}

static void add_rows(diff *d, int side)
{
    const profile *p = d->sides[side].p;
    size_t count;
    function_total *totals = totals_by_function(p, d->event, &count);
    for (size_t i = 0; i < count; i++) {
        const profile_function *function = &p->functions[totals[i].function];
        diff_row row = {.function = function, .in = {PROFILE_NONE, PROFILE_NONE}};
        row.in[side] = totals[i].function;
        row.self[side] = d->sides[side].scale * (double)totals[i].self;
        row.total[side] = d->sides[side].scale * (double)totals[i].total;
        APPEND(d->rows, d->row_count, row);
    }
    free(totals);
}

static int by_name(const void *left, const void *right)
{
    const diff_row *a = left, *b = right;
    return strcmp(a->function->name, b->function->name);
}

static int by_growth(const void *left, const void *right)
{
    const diff_row *a = left, *b = right;
    double lead = diff_change(b->self) - diff_change(a->self);
    if (lead == 0)
        lead = diff_change(b->total) - diff_change(a->total);
    return lead == 0 ? by_name(a, b) : lead < 0 ? -1 : 1;
}

static void merge_rows_by_name(diff *d)
{
    qsort(d->rows, d->row_count, sizeof *d->rows, by_name);
    size_t kept = 0;
    for (const diff_row *row = d->rows; row < d->rows + d->row_count; row++) {
        if (kept == 0 || by_name(&d->rows[kept - 1], row) != 0) {
            d->rows[kept++] = *row;
            continue;
        }
        int side = row->in[DIFF_BEFORE] != PROFILE_NONE ? DIFF_BEFORE : DIFF_AFTER;
        d->rows[kept - 1].in[side] = row->in[side];
        d->rows[kept - 1].self[side] = row->self[side];
        d->rows[kept - 1].total[side] = row->total[side];
    }
    d->row_count = kept;
}

diff diff_compare(const profile *before, const profile *after, recording_event event,
                  bool normalize)
{
    double was = (double)before->events[event].total, is = (double)after->events[event].total;
    diff d = {.event = event, .normalized = normalize && was > 0 && is > 0};
    d.sides[DIFF_BEFORE] = measure_side(before, event, 1);
    d.sides[DIFF_AFTER] = measure_side(after, event, d.normalized ? was / is : 1);
    if (d.normalized)
        d.sides[DIFF_AFTER].total = was; // exactly
    add_rows(&d, DIFF_BEFORE);
    add_rows(&d, DIFF_AFTER);
    if (d.row_count == 0)
        return d;
    merge_rows_by_name(&d);
    qsort(d.rows, d.row_count, sizeof *d.rows, by_growth);
    for (uint32_t row = 0; row < d.row_count; row++)
        for (int side = 0; side < DIFF_SIDES; side++)
            if (d.rows[row].in[side] != PROFILE_NONE)
                d.sides[side].row_of[d.rows[row].in[side]] = row;
    return d;
}

void diff_free(diff *d)
{
    free(d->sides[DIFF_BEFORE].row_of);
    free(d->sides[DIFF_AFTER].row_of);
    free(d->rows);
}

// A clock distributes a fixed number of samples: binomial. Other samples come independently:
// Poisson. The page has the same rule, in viewer/measure.js.
static double variance(const diff_side *side, double value)
{
    double rest = side->periodic && side->total > 0 ? fmax(0, 1 - value / side->total) : 1;
    return value * side->step * rest + side->floor;
}

double diff_noise(const diff *d, const double values[DIFF_SIDES])
{
    return DIFF_SIGMAS * sqrt(variance(&d->sides[DIFF_BEFORE], values[DIFF_BEFORE]) +
                              variance(&d->sides[DIFF_AFTER], values[DIFF_AFTER]));
}

diff_verdict diff_judge(const diff *d, double percent)
{
    const double totals[] = {d->sides[DIFF_BEFORE].total, d->sides[DIFF_AFTER].total};
    double allowed = totals[DIFF_BEFORE] * percent / 100;
    double noisiest = diff_noise(d, totals);
    diff_verdict verdict = {.total_failed = diff_change(totals) > fmax(allowed, noisiest)};
    for (size_t i = 0; i < d->row_count; i++) {
        const diff_row *row = &d->rows[i];
        double noise = diff_noise(d, row->self);
        noisiest = fmax(noisiest, noise);
        if (!verdict.worst && diff_change(row->self) > fmax(allowed, noise))
            verdict.worst = row;
    }
    verdict.resolution = totals[DIFF_BEFORE] > 0 ? 100 * noisiest / totals[DIFF_BEFORE] : 0;
    return verdict;
}
