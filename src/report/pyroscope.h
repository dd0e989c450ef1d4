// Turns a profile into the bodies of requests to Grafana Pyroscope's push endpoint.
#ifndef CAMEO_REPORT_PYROSCOPE_H
#define CAMEO_REPORT_PYROSCOPE_H

#include "report/profile.h"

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

/// Takes `body`, which is from malloc.
typedef void pyroscope_request_handler(void *context, recording_bytes body);

typedef struct {
    const char *service; // NULL to name it after the program
    const pyroscope_label *labels;
    size_t label_count;
    size_t part_bytes; // the most for one profile, before it is compressed
    pyroscope_request_handler *handle;
    void *context;
} pyroscope_job;

/// Whether the server has a kind of profile for the event.
bool pyroscope_takes(recording_event event);

/// Makes one request or more, each with one profile, for each event that has samples. Returns the
/// number of stacks too large for any request.
size_t pyroscope_encode(const profile *p, const pyroscope_job *job);

#endif
