// Adds up a profile's requests: by route, and by where their time went.
#ifndef CAMEO_REPORT_MODEL_REQUESTS_H
#define CAMEO_REPORT_MODEL_REQUESTS_H

#include "report/model/profile.h"

/// A figure that rests on fewer samples is too rough to show as a fact.
#define REQUESTS_MIN_SAMPLES 10

/// The requests of one route.
typedef struct {
    const char *route;
    uint64_t elapsed;
    uint64_t partial; // how many cross an end of the recording
    const profile_request *slowest;

    // The rest is of the whole ones, of which there may be none.
    const profile_request **requests; // longest first
    size_t request_count;             // of those records; each may stand for several requests
    uint64_t count, errors;
    uint64_t mean, p50, p99;   // the last two by nearest rank
    request_amount cpu, alloc; // of all of them: divide `value` by `count`
} request_group;

typedef struct {
    request_group *routes; // by falling elapsed time
    size_t route_count;
    const profile_request **requests; // all, longest first
    size_t request_count;
    uint64_t elapsed;
} request_table;

request_table requests_by_route(const profile *p);
void request_table_free(request_table *table);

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

/// Where the time of one request went, whatever its `count`.
request_time requests_time_of_one(const profile *p, const profile_request *request);

/// The same for all the whole requests of a route, added up.
request_time requests_time_of_route(const profile *p, const request_group *route);

/// `share` is from 0 to 1.
static inline uint64_t requests_scale(uint64_t value, double share)
{
    double scaled = (double)value * share + 0.5;
    return scaled < (double)value ? (uint64_t)scaled : value;
}

/// "on the CPU", "awaiting" and so on.
const char *request_kind_name(request_kind kind);

#endif
