// Groups requests by route, and finds their percentiles and the slowest of them.
#include "report/model/requests.h"

#include "util/command/map.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <string.h>

static int by_length(const void *left, const void *right)
{
    const profile_request *a = *(const profile_request *const *)left;
    const profile_request *b = *(const profile_request *const *)right;
    return a->duration != b->duration ? COMPARE(b->duration, a->duration) : COMPARE(a, b);
}

static void add_amount(request_amount *sum, request_amount amount, double share)
{
    sum->value += requests_scale(amount.value, share);
    sum->samples += requests_scale(amount.samples, share);
}

static void add_sampled(request_group *group, const request_sampled *sampled, uint64_t count)
{
    double share = (double)count / (double)sampled->requests;
    add_amount(&group->cpu, sampled->cpu, share);
    add_amount(&group->alloc, sampled->alloc, share);
}

static void add_request(request_group *group, const profile_request *request)
{
    group->elapsed += request->duration * request->count;
    if (request->partial)
        group->partial += request->count;
    else
        APPEND(group->requests, group->request_count, request); // NOLINT(bugprone-sizeof-*)
}

/// The length of the request that has `longer` before it.
static uint64_t length_after(const request_group *group, uint64_t longer)
{
    const profile_request **request = group->requests;
    for (; longer >= (*request)->count; request++)
        longer -= (*request)->count;
    return (*request)->duration;
}

static void add_up(const profile *p, request_group *group)
{
    uint64_t elapsed = 0;
    uint32_t others = PROFILE_NONE;
    for (size_t i = 0; i < group->request_count; i++) {
        const profile_request *request = group->requests[i];
        group->count += request->count;
        group->errors += request->failed ? request->count : 0;
        elapsed += request->duration * request->count;
        if (request->sampled != PROFILE_NONE)
            add_sampled(group, &p->requests.sampled[request->sampled], 1);
        if (request->others != PROFILE_NONE)
            others = request->others;
    }
    if (others != PROFILE_NONE)
        add_sampled(group, &p->requests.sampled[others], group->count - group->request_count);
    if (group->count) {
        group->mean = elapsed / group->count;
        group->p50 = length_after(group, group->count / 2);
        group->p99 = length_after(group, group->count / 100);
    }
}

static int by_elapsed(const void *left, const void *right)
{
    const request_group *a = left, *b = right;
    return a->elapsed != b->elapsed ? COMPARE(b->elapsed, a->elapsed) : strcmp(a->route, b->route);
}

request_table requests_by_route(const profile *p)
{
    request_table t = {.request_count = p->requests.count};
    t.requests = (void *)memory_new(t.request_count, sizeof(profile_request *));
    for (size_t i = 0; i < t.request_count; i++)
        t.requests[i] = &p->requests.items[i];
    memory_sort((void *)t.requests, t.request_count, sizeof(profile_request *), by_length);
    index_map by_route = {0};
    for (size_t i = 0; i < t.request_count; i++) {
        const profile_request *request = t.requests[i];
        uint32_t index = map_intern(&by_route, (uintptr_t)request->route, (uint32_t)t.route_count);
        if (index >= t.route_count)
            APPEND(t.routes, t.route_count, (request_group){request->route, .slowest = request});
        add_request(&t.routes[index], request);
        t.elapsed += request->duration * request->count;
    }
    map_free(&by_route);
    for (size_t i = 0; i < t.route_count; i++)
        add_up(p, &t.routes[i]);
    memory_sort(t.routes, t.route_count, sizeof *t.routes, by_elapsed);
    return t;
}

void request_table_free(request_table *table)
{
    for (size_t i = 0; i < table->route_count; i++)
        free((void *)table->routes[i].requests);
    free(table->routes);
    free((void *)table->requests);
}

const profile_request **requests_slowest(const request_table *table, size_t limit, size_t *count)
{
    if (!limit || limit > table->request_count)
        limit = table->request_count;
    size_t routes = (limit + 1) / 2 < table->route_count ? (limit + 1) / 2 : table->route_count;
    size_t others = limit - routes;
    const profile_request **slowest = (void *)memory_new(limit, sizeof(profile_request *));
    index_map seen = {0};
    *count = 0;
    for (uint32_t i = 0; i < table->request_count && *count < limit; i++) {
        bool is_first = map_intern(&seen, (uintptr_t)table->requests[i]->route, i) == i;
        size_t *room = is_first && routes ? &routes : &others;
        if (*room) {
            --*room;
            slowest[(*count)++] = table->requests[i];
        }
    }
    map_free(&seen);
    return slowest;
}
