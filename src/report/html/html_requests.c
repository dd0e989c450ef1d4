// Chooses the requests that the page lists, and writes them and the routes' figures.
#include "report/html/html_requests.h"

#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/str.h"

#include <stdlib.h>

enum {
    MAX_SLOWEST = 1000,
    MAX_OF_A_ROUTE = 10,
    MAX_FAILED = 100,
    MAX_LISTED = 3000,
    MAX_ROWS = 30000, // slices of time; past this, only each route's longest is added
    MAX_PLACES = 5,
};

html_requests html_choose_requests(const profile *p, uint64_t bucket_width)
{
    html_requests r = {.table = requests_by_route(p)};
    r.listed = (void *)memory_new(MAX_LISTED, sizeof(profile_request *));
    index_map seen_by_route = {0};
    uint64_t rows = 0, failed = 0;
    for (size_t i = 0; i < r.table.request_count && r.count < MAX_LISTED; i++) {
        const profile_request *request = r.table.requests[i];
        uint32_t rank = map_intern(&seen_by_route, (uintptr_t)request->route, 0);
        map_set(&seen_by_route, (uintptr_t)request->route, rank + 1);
        uint64_t slices = (request->end - request->start) / bucket_width;
        // Long requests use up the rows first, and must not keep out the short ones.
        bool fits = rows < MAX_ROWS || slices < MAX_ROWS / MAX_LISTED;
        bool is_wanted = i < MAX_SLOWEST || rank < MAX_OF_A_ROUTE;
        is_wanted |= request->failed && failed++ < MAX_FAILED;
        if (rank == 0 || (is_wanted && fits)) {
            r.listed[r.count++] = request;
            rows += slices;
        }
    }
    map_free(&seen_by_route);
    r.times = memory_new(r.count, sizeof *r.times);
    for (size_t i = 0; i < r.count; i++)
        r.times[i] = requests_time_of_one(p, r.listed[i]);
    return r;
}

static void write_frame(json *j, const char *key, const profile *p, uint32_t index)
{
    if (index == PROFILE_NONE)
        return;
    const profile_frame *frame = &p->frames[index];
    json_begin_object(j, key);
    json_integer(j, "method", frame->function);
    json_string(j, "file", str_base_name(frame->file));
    json_integer(j, "line", frame->line);
    json_end_object(j);
}

static void write_time(json *j, const profile *p, const request_time *time)
{
    json_begin_object(j, "time");
    json_integer(j, "elapsed", time->elapsed);
    json_integer(j, "samples", time->samples);
    json_begin_array(j, "byKind");
    for (request_kind kind = 0; kind < REQUEST_KIND_COUNT; kind++)
        json_integer(j, NULL, time->by_kind[kind]);
    json_end_array(j);
    json_begin_array(j, "places");
    for (size_t i = 0; i < time->part_count && i < MAX_PLACES; i++) {
        const request_place *place = &time->parts[i].place;
        json_begin_object(j, NULL);
        json_integer(j, "time", time->parts[i].time);
        json_integer(j, "kind", place->kind);
        write_frame(j, "site", p, place->site);
        write_frame(j, "caller", p, place->caller);
        if (place->call != PROFILE_NONE)
            json_integer(j, "call", place->call);
        json_end_object(j);
    }
    json_end_array(j);
    json_end_object(j);
}

static void write_each(json *j, const char *key, request_amount amount, uint64_t count)
{
    json_begin_object(j, key);
    json_integer(j, "value", count ? amount.value / count : 0);
    json_integer(j, "samples", amount.samples);
    json_end_object(j);
}

static void write_route(json *j, const profile *p, const request_group *route)
{
    json_begin_object(j, NULL);
    json_string(j, "route", route->route);
    json_integer(j, "elapsed", route->elapsed);
    json_integer(j, "count", route->count);
    json_integer(j, "partial", route->partial);
    json_integer(j, "errors", route->errors);
    json_integer(j, "p50", route->p50);
    json_integer(j, "p99", route->p99);
    json_begin_object(j, "longest");
    json_integer(j, "duration", route->slowest->duration);
    json_bool(j, "partial", route->slowest->partial);
    json_end_object(j);
    write_each(j, "cpu", route->cpu, route->count);
    write_each(j, "alloc", route->alloc, route->count);
    request_time time = requests_time_of_route(p, route);
    write_time(j, p, &time);
    free(time.parts);
    json_end_object(j);
}

static void write_request(json *j, const profile *p, const profile_request *request,
                          const request_time *time)
{
    json_begin_object(j, NULL);
    json_string(j, "route", request->route);
    json_string(j, "trace", request->trace_id);
    json_integer(j, "start", request->start);
    json_integer(j, "end", request->end);
    json_integer(j, "duration", request->duration);
    json_bool(j, "partial", request->partial);
    json_bool(j, "unfinished", request->partial & RECORDING_REQUEST_UNFINISHED);
    json_integer(j, "status", request->status);
    json_bool(j, "failed", request->failed);
    write_time(j, p, time);
    json_end_object(j);
}

void html_write_requests(json *j, const profile *p, const html_requests *requests)
{
    json_begin_object(j, "requests");
    json_integer(j, "minSamples", REQUESTS_MIN_SAMPLES);
    json_begin_array(j, "kinds");
    for (request_kind kind = 0; kind < REQUEST_KIND_COUNT; kind++)
        json_string(j, NULL, request_kind_name(kind));
    json_end_array(j);
    json_begin_array(j, "routes");
    for (size_t i = 0; i < requests->table.route_count; i++)
        write_route(j, p, &requests->table.routes[i]);
    json_end_array(j);
    json_begin_array(j, "listed");
    for (size_t i = 0; i < requests->count; i++)
        write_request(j, p, requests->listed[i], &requests->times[i]);
    json_end_array(j);
    json_end_object(j);
}

void html_free_requests(html_requests *requests)
{
    for (size_t i = 0; i < requests->count; i++)
        free(requests->times[i].parts);
    free(requests->times);
    free((void *)requests->listed);
    request_table_free(&requests->table);
}
