// Adds up a profile's requests: by route, and by where their time went.
#ifndef CAMEO_REPORT_MODEL_REQUESTS_H
#define CAMEO_REPORT_MODEL_REQUESTS_H

#include "report/model/profile.h"

/// A figure that rests on fewer samples is too rough to show as a fact.
#define REQUESTS_MIN_SAMPLES 10

/// Some of a profile's requests, such as those of one route.
typedef struct {
    const char *route;
    const profile_request **requests; // longest first
    size_t request_count;             // of those records; each may stand for several requests
    uint64_t count, errors;
    uint64_t elapsed;
    uint64_t p50, p99, longest; // by nearest rank
    request_amount cpu, alloc;  // of all of them: divide `value` by `count`
} request_group;

typedef struct {
    request_group *routes; // by falling elapsed time
    size_t route_count;
    request_group all; // its route is ""
} request_table;

request_table requests_by_route(const profile *p);
void request_table_free(request_table *table);

/// The length of the group's request of this rank, from 1 for the shortest.
uint64_t requests_at_rank(const request_group *group, uint64_t rank);

/// At most `limit` requests, or all for 0, longest first: the longest of each route in up to half
/// of the places, and the longest of the others. The caller frees the array.
const profile_request **requests_slowest(const request_table *table, size_t limit, size_t *count);

typedef struct {
    request_place place;
    uint64_t time;
} request_part;

/// The parts add up to `elapsed`, as do the kinds.
typedef struct {
    uint64_t elapsed;
    uint64_t by_kind[REQUEST_KIND_COUNT];
    uint64_t samples;    // that it rests on
    request_part *parts; // longest first; the caller frees them
    size_t part_count;
} request_time;

/// Where the time of these requests went, in all. One request counts once, whatever its `count`.
request_time requests_time(const profile *p, const profile_request *const *requests, size_t count);

/// "on the CPU", "awaiting" and so on.
const char *request_kind_name(request_kind kind);

#endif
