// One request of a profile, and what the samples say of it. profile.h includes this.
#ifndef CAMEO_REPORT_MODEL_REQUEST_H
#define CAMEO_REPORT_MODEL_REQUEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// What a request was doing. A moment at which it did several of these goes to the first.
typedef enum {
    REQUEST_PAUSED, // by a collection
    REQUEST_ON_CPU,
    REQUEST_BLOCKED,
    REQUEST_QUEUED, // for a thread of the pool
    REQUEST_AWAITING,
    REQUEST_RUNNABLE, // its thread lacked only a core
    REQUEST_NOT_SAMPLED,
    REQUEST_KIND_COUNT
} request_kind;

/// Each index may be PROFILE_NONE. Frames have lines if the profile was loaded with them.
typedef struct {
    request_kind kind;
    uint32_t site;   // a frame: the innermost of the program's own
    uint32_t caller; // a frame: the next of the program's own, towards the root
    uint32_t call;   // a function: the library's method that `site` called, or a kind of wait
} request_place;

typedef struct {
    uint64_t value, samples;
} request_amount;

/// The time of one request at one place.
typedef struct {
    uint32_t place;     // among the profile's request places
    uint64_t time;      // within the request, and counted nowhere else
    uint64_t spare;     // sampled too, but before its start or at the time of a cpu sample
    uint64_t of_others; // that its weighted samples stand for, in waits that were not sampled
} request_share;

/// What the samples with a request's id hold, or those of all the requests of a route that have no
/// record of their own. No filter changes it.
typedef struct {
    uint64_t requests; // that it is of
    request_amount cpu, alloc;
    uint64_t running;    // by the wall samples
    uint64_t short_gaps; // the time in them
    uint64_t earlier;    // of the shares' `spare`: what lies before the request's start
    uint32_t samples;    // of time
    uint32_t first_share, share_count;
} request_sampled;

typedef struct {
    uint64_t id;
    uint64_t start, duration; // whole, even if the filter keeps only a part
    uint64_t end;             // sooner than those give, if it began in an earlier segment
    uint64_t paused;          // of the duration
    const char *route;        // equal routes are one string
    const char *trace_id;     // hexadecimal, or ""
    uint32_t number;          // that the user sees: its place in the recording, from 1
    uint32_t count;           // of the requests that it stands for
    uint32_t sampled;         // among the profile's; PROFILE_NONE if it has no sample
    uint32_t others;          // among them too: what the others of its route had, or PROFILE_NONE
    uint32_t status;          // of HTTP, or 0
    bool failed;
    uint8_t partial; // as in recording_request: `duration` is then a lower bound
} profile_request;

/// `items[i]` is the request of the `request` event's sample i.
typedef struct {
    profile_request *items;
    size_t count;
    request_sampled *sampled;
    size_t sampled_count;
    request_share *shares;
    size_t share_count;
    request_place *places;
    size_t place_count;
    uint64_t short_gap; // the longest time in no sample that sampling alone explains
} profile_requests;

#endif
