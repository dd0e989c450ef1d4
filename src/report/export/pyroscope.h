// Turns a profile into the bodies of requests to Grafana Pyroscope's push endpoint.
#ifndef CAMEO_REPORT_EXPORT_PYROSCOPE_H
#define CAMEO_REPORT_EXPORT_PYROSCOPE_H

#include "report/model/profile.h"

#define PYROSCOPE_PATH "/push.v1.PusherService/Push"

// From the server's default limits.
enum {
    PYROSCOPE_MAX_LABELS = 27, // its 30, less service_name and the two of ours
    PYROSCOPE_MAX_LABEL_NAME = 1024,
    PYROSCOPE_MAX_LABEL_VALUE = 2048,
    // Half its burst size, which counts the labels too and is shared with other senders.
    PYROSCOPE_PART_BYTES = 1024 * 1024,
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

/// Takes the request's body.
typedef void pyroscope_request_handler(void *context, pyroscope_request request);

typedef struct {
    const char *service; // NULL to name it after the program
    const pyroscope_label *labels;
    size_t label_count;
    size_t process;    // tells apart the processes that are recorded at one time; 0 for the first
    size_t part_bytes; // the most for one profile, before it is compressed
    pyroscope_request_handler *handle;
    void *context;
} pyroscope_job;

/// What was lost to the limit on a profile's size.
typedef struct {
    size_t dropped_stacks;   // too large for any request
    size_t shortened_stacks; // of a live heap, which must be one profile
} pyroscope_losses;

#define PYROSCOPE_DROPPED_REASON "stack with names too long for any request"
#define PYROSCOPE_SHORTENED_REASON \
    "live stack cut to its leaf's end, so that the heap fits one request"

/// Makes one request or more, each with one profile, for each event that has samples.
pyroscope_losses pyroscope_encode(const profile *p, const pyroscope_job *job);

/// Makes requests that together stand for `request` and keep to the job's `part_bytes`. They have
/// its labels, not the job's. `*unused_time`, which starts at 0 and is kept between calls, gives
/// each a date of its own.
pyroscope_losses pyroscope_shrink(const pyroscope_request *request, const pyroscope_job *job,
                                  uint64_t *unused_time);

#endif
