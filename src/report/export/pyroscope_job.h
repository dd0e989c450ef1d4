// What is given to the encoder of Pyroscope's requests, its limits, and what they may cost.
#ifndef CAMEO_REPORT_EXPORT_PYROSCOPE_JOB_H
#define CAMEO_REPORT_EXPORT_PYROSCOPE_JOB_H

#include "report/model/profile.h"

// From the server's default limits.
enum {
    PYROSCOPE_MAX_LABELS = 27, // its 30, less service_name and the two of ours
    PYROSCOPE_MAX_LABEL_NAME = 1024,
    PYROSCOPE_MAX_LABEL_VALUE = 2048,
    // Half its burst size, which counts the labels too and is shared with other senders.
    PYROSCOPE_PART_BYTES = 1024 * 1024,
    // Each is a series for each of 11 sample types, and the server keeps 5,000 for a tenant.
    PYROSCOPE_MAX_ROUTES = 200,
    // Samples of an event in an interval that keep their ids, without which they are summed.
    PYROSCOPE_MAX_IDENTIFIED = 32000,
};

typedef struct {
    const char *name, *value;
} pyroscope_label;

typedef struct {
    byte_range body; // from malloc
    recording_event event;
    size_t profile_size; // before it was compressed, which is what the server counts
    bool was_shrunk;
} pyroscope_request;

/// The routes that have been sent, over all intervals. Their names are kept in `text`.
typedef struct {
    struct text_pool *text;
    const char *names[PYROSCOPE_MAX_ROUTES];
    size_t count;
} pyroscope_routes;

/// Takes the request's body.
typedef void pyroscope_request_handler(void *context, pyroscope_request request);

typedef struct {
    const char *service; // NULL to name it after the program
    const pyroscope_label *labels;
    size_t label_count;
    pyroscope_routes *routes; // for pyroscope_encode
    size_t process;    // tells apart the processes that are recorded at one time; 0 for the first
    size_t part_bytes; // the most for one profile, before it is compressed
    pyroscope_request_handler *handle;
    void *context;
} pyroscope_job;

/// What was lost to the server's limits.
typedef struct {
    size_t dropped_stacks;                       // too large for any request
    size_t shortened_stacks;                     // of a live heap, which must be one profile
    size_t other_routes, unrouted, unidentified; // samples, by the reasons below
} pyroscope_losses;

#define PYROSCOPE_DROPPED_REASON "stack with names too long for any request"
#define PYROSCOPE_SHORTENED_REASON \
    "live stack cut to its leaf's end, so that the heap fits one request"
#define PYROSCOPE_OTHER_ROUTES "[other routes]"
#define PYROSCOPE_OTHER_ROUTES_REASON \
    "sample sent under " PYROSCOPE_OTHER_ROUTES ", past 200 routes"
#define PYROSCOPE_UNROUTED_REASON "sample sent with no route, as --label leaves no room for one"
#define PYROSCOPE_UNIDENTIFIED_REASON \
    "sample sent with no trace or span id, past 32,000 in an interval"

#endif
