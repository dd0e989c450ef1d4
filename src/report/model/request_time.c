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
    uint64_t spare, short_gaps, paused, cpu, running;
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

static void add_request(sums *s, const profile_requests *r, const profile_request *request,
                        uint64_t weight)
{
    s->paused += request->paused * weight;
    if (request->sampled == PROFILE_NONE) {
        if (request->duration - request->paused <= r->short_gap)
            s->short_gaps += (request->duration - request->paused) * weight;
        return;
    }
    const request_sampled *sampled = &r->sampled[request->sampled];
    s->short_gaps += sampled->short_gaps * weight;
    s->cpu += sampled->cpu.value * weight;
    s->running += sampled->running * weight;
    for (size_t i = 0; i < sampled->share_count; i++) {
        const request_share *share = &r->shares[sampled->first_share + i];
        uint32_t index = map_intern(&s->by_place, share->place, (uint32_t)s->share_count);
        if (index >= s->share_count)
            APPEND(s->shares, s->share_count, (request_share){.place = share->place});
        s->shares[index].time += share->time * weight;
        s->shares[index].spare += share->spare * weight;
        s->spare += share->spare * weight;
    }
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

// A thread that `wall` finds running for longer than its CPU time was in the OS's queue.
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

request_time requests_time(const profile *p, const profile_request *const *requests, size_t count)
{
    request_time t = {0};
    sums s = {0};
    for (size_t i = 0; i < count; i++) {
        const profile_request *request = requests[i];
        uint64_t weight = count == 1 ? 1 : request->count;
        t.elapsed += request->duration * weight;
        if (request->sampled != PROFILE_NONE)
            t.samples += p->requests.sampled[request->sampled].samples;
        add_request(&s, &p->requests, request, weight);
    }
    uint64_t left = t.elapsed;
    add_part(&t, &left, nowhere(REQUEST_PAUSED), s.paused);
    double used = s.spare > s.short_gaps ? (double)s.short_gaps / (double)s.spare : 1;
    for (size_t i = 0; i < s.share_count; i++) {
        request_share share = s.shares[i];
        uint64_t filled = used < 1 ? (uint64_t)ceil((double)share.spare * used) : share.spare;
        add_part(&t, &left, p->requests.places[share.place], share.time + filled);
    }
    add_part(&t, &left, nowhere(REQUEST_RUNNABLE), runnable_time(p, &s));
    add_part(&t, &left, nowhere(REQUEST_NOT_SAMPLED), left);
    memory_sort(t.parts, t.part_count, sizeof *t.parts, by_time);
    free(s.shares);
    map_free(&s.by_place);
    return t;
}
