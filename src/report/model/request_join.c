// Divides each request's time among its samples. A sample stands for the time before it. Each
// moment goes to the first kind of request_kind that it has, in equal parts to the samples of that
// kind.
//
// A sample says how much time there was better than when: one of 10 ms may be of a request that
// took 1 ms, and the clocks of the CPU and of the waits overlap by chance, leaving gaps elsewhere.
// Such time is kept as `spare`, and request_time.c fills the short gaps with it.
#include "report/model/request_join.h"

#include "report/model/request_places.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SHORT_GAP_PERIODS = 4
};

/// One end of a sample, or of the request itself, whose `place` is PROFILE_NONE.
typedef struct {
    uint64_t time;
    uint32_t place;
    uint32_t others; // as in the sample
    bool is_end;
} edge;

typedef struct {
    const profile_request *request;
    edge *edges;
    size_t edge_count;
} request_edges;

typedef struct {
    uint64_t start, end;
    uint64_t before; // the length of the earlier ones
} gc_pause;

typedef struct {
    profile *p;
    request_places places;
    index_map request_by_id, others_by_route;
    request_edges *edges; // for each request_sampled
    gc_pause *pauses;     // by start, and not overlapping
    size_t pause_count;
    bool *is_true_wait; // for each stack: `wall` saw it outside a pause
} joiner;

/// What a sample of each kind has been given so far, if it has covered the whole request.
typedef struct {
    uint64_t time[REQUEST_KIND_COUNT], spare[REQUEST_KIND_COUNT];
    uint32_t open[REQUEST_KIND_COUNT]; // samples
} sweep;

static int by_start(const void *a, const void *b)
{
    return COMPARE(((const gc_pause *)a)->start, ((const gc_pause *)b)->start);
}

static void gather_pauses(joiner *j)
{
    for (const profile_span *s = j->p->spans; s && s < j->p->spans + j->p->span_count; s++)
        if (s->kind == RECORDING_SPAN_PAUSE)
            APPEND(j->pauses, j->pause_count, (gc_pause){s->start, .end = s->start + s->duration});
    memory_sort(j->pauses, j->pause_count, sizeof *j->pauses, by_start);
    for (size_t i = 1; i < j->pause_count; i++) {
        gc_pause *pause = &j->pauses[i], last = pause[-1];
        pause->start = pause->start > last.end ? pause->start : last.end;
        pause->end = pause->end > last.end ? pause->end : last.end;
        pause->before = last.before + last.end - last.start;
    }
}

static uint64_t paused_before(const joiner *j, uint64_t time)
{
    const gc_pause *last = memory_floor(&(gc_pause){.start = time}, j->pauses, j->pause_count,
                                        sizeof *j->pauses, by_start);
    return last ? last->before + (time < last->end ? time : last->end) - last->start : 0;
}

static uint64_t paused_between(const joiner *j, uint64_t from, uint64_t to)
{
    return paused_before(j, to) - paused_before(j, from);
}

static void add_edges(request_edges *e, uint64_t start, uint64_t end, uint32_t place,
                      uint32_t others)
{
    APPEND(e->edges, e->edge_count, (edge){start, place, others, false});
    APPEND(e->edges, e->edge_count, (edge){end, place, others, true});
}

static bool has_leaf(const profile *p, const profile_sample *sample, const char *name)
{
    return strcmp(p->functions[profile_leaf(p, sample->stack)].name, name) == 0;
}

static void add_amount(request_amount *amount, const profile_sample *sample)
{
    amount->value += sample->value;
    amount->samples++;
}

/// A NULL `request` has no bounds, so all of its time is spare.
static uint32_t add_sampled(joiner *j, const profile_request *request)
{
    profile_requests *r = &j->p->requests;
    j->edges = memory_grow(j->edges, r->sampled_count, sizeof *j->edges);
    j->edges[r->sampled_count] = (request_edges){.request = request};
    if (request)
        add_edges(&j->edges[r->sampled_count], request->start, request->end, PROFILE_NONE, 0);
    APPEND(r->sampled, r->sampled_count, (request_sampled){.requests = request != NULL});
    return (uint32_t)r->sampled_count - 1;
}

/// The request_sampled that a sample counts in, or MAP_ABSENT.
static uint32_t find_owner(joiner *j, recording_event event, const profile_sample *sample)
{
    const profile_label_set *labels = &j->p->label_sets[sample->labels];
    if (!labels->request)
        return MAP_ABSENT;
    uint32_t index = map_get(&j->request_by_id, labels->request);
    if (index == MAP_ABSENT)
        return map_get(&j->others_by_route,
                       (uintptr_t)profile_find_label(j->p, labels, RECORDING_LABEL_ROUTE));
    profile_request *request = &j->p->requests.items[index];
    // Work that a request began may outlive it.
    uint64_t start = event == RECORDING_EVENT_ALLOC ? sample->time : profile_sample_start(sample);
    if ((sample->time < request->start && !sample->is_uncertain) || start > request->end)
        return MAP_ABSENT;
    if (request->sampled == PROFILE_NONE)
        request->sampled = add_sampled(j, request);
    return request->sampled;
}

request_kind request_kind_of(const profile *p, recording_event event, const profile_sample *sample)
{
    if (event == RECORDING_EVENT_AWAIT)
        return has_leaf(p, sample, "[queued]") ? REQUEST_QUEUED : REQUEST_AWAITING;
    if (event == RECORDING_EVENT_WALL && has_leaf(p, sample, "[waiting]"))
        return REQUEST_BLOCKED;
    bool has_cpu = p->events[RECORDING_EVENT_CPU].recorded;
    return event == RECORDING_EVENT_WALL && has_cpu ? REQUEST_RUNNABLE : REQUEST_ON_CPU;
}

static bool ends_in_pause(const joiner *j, const profile_sample *sample)
{
    return sample->time && paused_between(j, sample->time - 1, sample->time);
}

static void find_true_waits(joiner *j)
{
    const profile_event *wall = &j->p->events[RECORDING_EVENT_WALL];
    j->is_true_wait = memory_new(j->p->stack_count, sizeof *j->is_true_wait);
    for (size_t i = 0; i < wall->sample_count; i++)
        j->is_true_wait[wall->samples[i].stack] |= !ends_in_pause(j, &wall->samples[i]);
}

// `wall` finds a thread that a collection has stopped to be waiting, since the poll before, which
// on a busy machine may be long ago.
static bool is_only_stopped(const joiner *j, const profile_sample *wait)
{
    uint64_t start = profile_sample_start(wait);
    uint64_t length = wait->time - start - paused_between(j, start, wait->time);
    return ends_in_pause(j, wait) &&
           (length <= j->p->requests.short_gap || !j->is_true_wait[wait->stack]);
}

static void add_sample(joiner *j, recording_event event, const profile_sample *sample,
                       uint32_t owner)
{
    request_sampled *sampled = &j->p->requests.sampled[owner];
    if (event == RECORDING_EVENT_ALLOC) {
        add_amount(&sampled->alloc, sample);
        return;
    }
    if (event == RECORDING_EVENT_CPU)
        add_amount(&sampled->cpu, sample);
    request_kind kind = request_kind_of(j->p, event, sample);
    if (kind == REQUEST_RUNNABLE) {
        sampled->running += sample->value;
        return;
    }
    if (kind == REQUEST_BLOCKED && is_only_stopped(j, sample))
        return;
    sampled->samples += event == RECORDING_EVENT_CPU || !sample->count ? 1 : sample->count;
    if (profile_sample_start(sample) < sample->time)
        add_edges(&j->edges[owner], profile_sample_start(sample), sample->time,
                  request_places_find(&j->places, kind, profile_logical_stack(j->p, sample)),
                  sample->others);
}

static void add_samples(joiner *j, recording_event event)
{
    const profile_event *e = &j->p->events[event];
    if (event != RECORDING_EVENT_ALLOC && e->period > j->p->requests.short_gap / SHORT_GAP_PERIODS)
        j->p->requests.short_gap = e->period * SHORT_GAP_PERIODS;
    for (size_t i = 0; i < e->sample_count; i++) {
        if (e->samples[i].is_on_thread) // whose own samples say more
            continue;
        uint32_t owner = find_owner(j, event, &e->samples[i]);
        if (owner != MAP_ABSENT)
            add_sample(j, event, &e->samples[i], owner);
    }
}

/// Returns false if no sample is open.
static bool give(sweep *s, uint64_t length, bool is_inside)
{
    uint32_t running = s->open[REQUEST_ON_CPU];
    if (running) {
        uint64_t counted = is_inside ? length / running : 0;
        s->time[REQUEST_ON_CPU] += counted;
        s->spare[REQUEST_ON_CPU] += length - counted;
    }
    for (request_kind kind = REQUEST_BLOCKED; kind <= REQUEST_AWAITING; kind++) {
        if (s->open[kind]) {
            (is_inside && !running ? s->time : s->spare)[kind] += length / s->open[kind];
            return true;
        }
    }
    return running;
}

static int by_time(const void *a, const void *b)
{
    return COMPARE(((const edge *)a)->time, ((const edge *)b)->time);
}

// `share_of` has, for each place, one more than the index of its last share.
static void divide(joiner *j, request_edges *e, request_sampled *sampled, uint32_t *share_of)
{
    profile_requests *r = &j->p->requests;
    const profile_request *request = e->request;
    memory_sort(e->edges, e->edge_count, sizeof *e->edges, by_time);
    sampled->first_share = (uint32_t)r->share_count;
    sweep s = {0};
    for (size_t i = 0; i < e->edge_count; i++) {
        edge at = e->edges[i];
        uint64_t from = i ? e->edges[i - 1].time : at.time;
        uint64_t length = at.time - from - paused_between(j, from, at.time);
        if (!request) // samples of one time may be of many requests, so each counts whole
            for (request_kind kind = 0; kind < REQUEST_KIND_COUNT; kind++)
                s.spare[kind] += length;
        else if (from < request->start)
            sampled->earlier += give(&s, length, false) ? length : 0;
        else if (at.time <= request->end && !give(&s, length, true) && length <= r->short_gap)
            sampled->short_gaps += length;
        if (at.place == PROFILE_NONE)
            continue;
        if (share_of[at.place] <= sampled->first_share) {
            APPEND(r->shares, r->share_count, (request_share){.place = at.place});
            share_of[at.place] = (uint32_t)r->share_count;
        }
        // A sample gets the difference between its two edges, so the sums may wrap meanwhile.
        request_share *share = &r->shares[share_of[at.place] - 1];
        request_kind kind = r->places[at.place].kind;
        share->time += at.is_end ? s.time[kind] : -s.time[kind];
        share->spare += at.is_end ? s.spare[kind] : -s.spare[kind];
        share->of_others += at.others * (at.is_end ? at.time : -at.time);
        s.open[kind] += at.is_end ? UINT32_MAX : 1;
    }
    sampled->share_count = (uint32_t)r->share_count - sampled->first_share;
    free(e->edges);
}

static void add_others(joiner *j, profile_request *request)
{
    profile_requests *r = &j->p->requests;
    request->others =
        map_intern(&j->others_by_route, (uintptr_t)request->route, (uint32_t)r->sampled_count);
    if (request->others == r->sampled_count)
        add_sampled(j, NULL);
    r->sampled[request->others].requests += request->count - 1;
}

void requests_join(profile *p)
{
    profile_requests *r = &p->requests;
    if (!r->count)
        return;
    joiner j = {p, .places = request_places_new(p)};
    j.edges = memory_new(1, sizeof *j.edges);
    gather_pauses(&j);
    find_true_waits(&j);
    for (uint32_t i = 0; i < r->count; i++) {
        profile_request *request = &r->items[i];
        request->paused = paused_between(&j, request->start, request->end);
        map_set(&j.request_by_id, request->id, i);
        if (request->count > 1)
            add_others(&j, request);
    }
    add_samples(&j, RECORDING_EVENT_CPU);
    add_samples(&j, RECORDING_EVENT_WALL);
    add_samples(&j, RECORDING_EVENT_AWAIT);
    add_samples(&j, RECORDING_EVENT_ALLOC);
    uint32_t *share_of = memory_new(r->place_count, sizeof *share_of);
    for (size_t i = 0; i < r->sampled_count; i++)
        divide(&j, &j.edges[i], &r->sampled[i], share_of);
    free(share_of);
    free(j.edges);
    free(j.pauses);
    free(j.is_true_wait);
    map_free(&j.request_by_id);
    map_free(&j.others_by_route);
    request_places_free(&j.places);
}
