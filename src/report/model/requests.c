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

static void add_amount(request_amount *sum, request_amount amount, uint32_t count)
{
    sum->value += amount.value * count;
    sum->samples += amount.samples;
}

static void add_request(const profile *p, request_group *group, const profile_request *request)
{
    APPEND(group->requests, group->request_count, request);
    group->count += request->count;
    group->errors += request->failed ? request->count : 0;
    group->elapsed += request->duration * request->count;
    if (request->sampled != PROFILE_NONE) {
        add_amount(&group->cpu, p->requests.sampled[request->sampled].cpu, request->count);
        add_amount(&group->alloc, p->requests.sampled[request->sampled].alloc, request->count);
    }
}

uint64_t requests_at_rank(const request_group *group, uint64_t rank)
{
    uint64_t left = group->count;
    for (size_t i = 0; i < group->request_count; i++) {
        left -= group->requests[i]->count;
        if (left < rank || !left)
            return group->requests[i]->duration;
    }
    return 0;
}

static void set_percentiles(request_group *group)
{
    group->p50 = requests_at_rank(group, group->count - group->count / 2);
    group->p99 = requests_at_rank(group, group->count - group->count / 100);
    group->longest = requests_at_rank(group, group->count);
}

static int by_elapsed(const void *left, const void *right)
{
    const request_group *a = left, *b = right;
    return a->elapsed != b->elapsed ? COMPARE(b->elapsed, a->elapsed) : strcmp(a->route, b->route);
}

request_table requests_by_route(const profile *p)
{
    request_table t = {.all.route = ""};
    for (size_t i = 0; i < p->requests.count; i++)
        add_request(p, &t.all, &p->requests.items[i]);
    memory_sort((void *)t.all.requests, t.all.request_count, sizeof(profile_request *), by_length);
    set_percentiles(&t.all);
    index_map by_route = {0};
    for (size_t i = 0; i < t.all.request_count; i++) {
        const profile_request *request = t.all.requests[i];
        uint32_t index = map_intern(&by_route, (uintptr_t)request->route, (uint32_t)t.route_count);
        if (index >= t.route_count)
            APPEND(t.routes, t.route_count, (request_group){.route = request->route});
        add_request(p, &t.routes[index], request);
    }
    map_free(&by_route);
    for (size_t i = 0; i < t.route_count; i++)
        set_percentiles(&t.routes[i]);
    memory_sort(t.routes, t.route_count, sizeof *t.routes, by_elapsed);
    return t;
}

void request_table_free(request_table *table)
{
    for (size_t i = 0; i < table->route_count; i++)
        free((void *)table->routes[i].requests);
    free(table->routes);
    free((void *)table->all.requests);
}

const profile_request **requests_slowest(const request_table *table, size_t limit, size_t *count)
{
    const request_group *all = &table->all;
    if (!limit || limit > all->request_count)
        limit = all->request_count;
    size_t routes = (limit + 1) / 2 < table->route_count ? (limit + 1) / 2 : table->route_count;
    size_t others = limit - routes;
    const profile_request **slowest = (void *)memory_new(limit, sizeof(profile_request *));
    index_map seen = {0};
    *count = 0;
    for (uint32_t i = 0; i < all->request_count && *count < limit; i++) {
        bool is_first = map_intern(&seen, (uintptr_t)all->requests[i]->route, i) == i;
        size_t *room = is_first && routes ? &routes : &others;
        if (*room) {
            --*room;
            slowest[(*count)++] = all->requests[i];
        }
    }
    map_free(&seen);
    return slowest;
}
