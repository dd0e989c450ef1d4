// Adds up the shares of some requests, and fits them to the time that the requests took.
#include "report/model/requests.h"

#include "util/command/map.h"
#include "util/command/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIGMAS = 3
};

typedef struct {
    request_share *shares; // one for each place
    size_t share_count;
    index_map by_place;
    uint64_t elapsed, samples, spare, of_others, short_gaps, earlier, paused, cpu, running;
} sums;

const char *request_kind_name(request_kind kind)
{
    static const char *const names[REQUEST_KIND_COUNT] = {
        [REQUEST_PAUSED] = "in a GC pause",    [REQUEST_ON_CPU] = "on the CPU",
        [REQUEST_BLOCKED] = "blocked",         [REQUEST_QUEUED] = "queued for a thread",
        [REQUEST_AWAITING] = "awaiting",       [REQUEST_RUNNABLE] = "waiting for a core",
        [REQUEST_NOT_SAMPLED] = "in no sample"};
    return names[kind];
}

static void add_sampled(sums *s, const profile_requests *r, uint32_t which, uint64_t count)
{
    const request_sampled *sampled = &r->sampled[which];
    double share = (double)count / (double)sampled->requests;
    s->samples += requests_scale(sampled->samples, share);
    s->short_gaps += sampled->short_gaps;
    s->earlier += sampled->earlier;
    s->cpu += requests_scale(sampled->cpu.value, share);
    s->running += requests_scale(sampled->running, share);
    for (size_t i = 0; i < sampled->share_count; i++) {
        const request_share *from = &r->shares[sampled->first_share + i];
        uint32_t index = map_intern(&s->by_place, from->place, (uint32_t)s->share_count);
        if (index >= s->share_count)
            APPEND(s->shares, s->share_count, (request_share){.place = from->place});
        s->shares[index].time += from->time;
        s->shares[index].spare += requests_scale(from->spare, share);
        s->shares[index].of_others += requests_scale(from->of_others, share);
        s->spare += requests_scale(from->spare, share);
        s->of_others += requests_scale(from->of_others, share);
    }
}

static void add_request(sums *s, const profile_requests *r, const profile_request *request)
{
    s->elapsed += request->duration;
    s->paused += request->paused;
    if (request->sampled != PROFILE_NONE)
        add_sampled(s, r, request->sampled, 1);
    else if (request->duration - request->paused <= r->short_gap)
        s->short_gaps += request->duration - request->paused;
}

/// Takes no more than is `*left`.
static void add_part(request_time *t, uint64_t *left, request_place place, uint64_t time)
{
    time = time < *left ? time : *left;
    *left -= time;
    t->by_kind[place.kind] += time;
    if (time)
        APPEND(t->parts, t->part_count, (request_part){place, time});
}

static request_place nowhere(request_kind kind)
{
    return (request_place){kind, PROFILE_NONE, PROFILE_NONE, PROFILE_NONE};
}

// A thread that `wall` finds running for longer than its CPU time was in the OS's queue. This is an
// upper bound, since a pool thread's wait between two requests goes to the next one's stack.
static uint64_t runnable_time(const profile *p, const sums *s)
{
    uint64_t excess = s->running > s->cpu ? s->running - s->cpu : 0;
    double noise = sqrt((double)s->running * (double)p->events[RECORDING_EVENT_WALL].period);
    return (double)excess > SIGMAS * noise ? excess : 0;
}

static int by_time(const void *left, const void *right)
{
    const request_part *a = left, *b = right;
    if (a->time != b->time)
        return COMPARE(b->time, a->time);
    if (a->place.kind != b->place.kind)
        return COMPARE(a->place.kind, b->place.kind);
    return COMPARE(map_pair(a->place.site, a->place.call), map_pair(b->place.site, b->place.call));
}

/// The places of one kind, site and caller become one. It keeps a call that has most of its time.
static void merge_calls(request_time *t)
{
    index_map by_frames[REQUEST_KIND_COUNT] = {0};
    uint64_t *in_call = memory_new(t->part_count, sizeof *in_call);
    uint32_t kept = 0;
    for (size_t i = 0; i < t->part_count; i++) {
        request_part part = t->parts[i];
        uint32_t index = map_intern(&by_frames[part.place.kind],
                                    map_pair(part.place.site, part.place.caller), kept);
        if (index == kept) {
            t->parts[kept++] = part;
        } else {
            t->parts[index].time += part.time;
        }
        if (t->parts[index].place.call == part.place.call)
            in_call[index] += part.time;
    }
    for (size_t i = 0; i < kept; i++)
        if (in_call[i] <= t->parts[i].time / 2)
            t->parts[i].place.call = PROFILE_NONE;
    t->part_count = kept;
    for (request_kind kind = 0; kind < REQUEST_KIND_COUNT; kind++)
        map_free(&by_frames[kind]);
    free(in_call);
}

static double share_that_fits(uint64_t time, uint64_t room)
{
    return time > room ? (double)room / (double)time : 1;
}

// Polls that come late leave long gaps in some requests, and reach as far before the start of
// others. Over a route, the two are equal.
static uint64_t room_for_spare(const sums *s)
{
    uint64_t gaps = s->elapsed - s->paused;
    for (size_t i = 0; i < s->share_count; i++)
        gaps -= s->shares[i].time < gaps ? s->shares[i].time : gaps;
    uint64_t earlier = s->earlier < gaps ? s->earlier : gaps;
    return earlier > s->short_gaps ? earlier : s->short_gaps;
}

/// Frees `s`.
static request_time fit(const profile *p, sums *s)
{
    request_time t = {.elapsed = s->elapsed, .samples = s->samples};
    uint64_t left = t.elapsed;
    add_part(&t, &left, nowhere(REQUEST_PAUSED), s->paused);
    double used = share_that_fits(s->spare, room_for_spare(s));
    for (size_t i = 0; i < s->share_count; i++)
        add_part(&t, &left, p->requests.places[s->shares[i].place],
                 s->shares[i].time + requests_scale(s->shares[i].spare, used));
    used = share_that_fits(s->of_others, left);
    for (size_t i = 0; s->of_others && i < s->share_count; i++)
        add_part(&t, &left, p->requests.places[s->shares[i].place],
                 requests_scale(s->shares[i].of_others, used));
    add_part(&t, &left, nowhere(REQUEST_RUNNABLE), runnable_time(p, s));
    add_part(&t, &left, nowhere(REQUEST_NOT_SAMPLED), left);
    memory_sort(t.parts, t.part_count, sizeof *t.parts, by_time);
    merge_calls(&t);
    memory_sort(t.parts, t.part_count, sizeof *t.parts, by_time);
    free(s->shares);
    map_free(&s->by_place);
    return t;
}

request_time requests_time_of_one(const profile *p, const profile_request *request)
{
    sums s = {0};
    add_request(&s, &p->requests, request);
    s.of_others = s.earlier = 0;
    return fit(p, &s);
}

request_time requests_time_of_route(const profile *p, const request_group *route)
{
    sums s = {0};
    uint32_t others = PROFILE_NONE;
    for (size_t i = 0; i < route->request_count; i++) {
        const profile_request *request = route->requests[i];
        add_request(&s, &p->requests, request);
        s.elapsed += request->duration * (request->count - 1);
        s.paused += request->paused * (request->count - 1);
        s.short_gaps += (request->duration - request->paused) * (request->count - 1);
        if (request->others != PROFILE_NONE)
            others = request->others;
    }
    if (others != PROFILE_NONE)
        add_sampled(&s, &p->requests, others, route->count - route->request_count);
    return fit(p, &s);
}
