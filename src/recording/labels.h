// A sample's labels: what it belongs to, each a key with a value. The first, its thread, is the
// sample's `tid`. The others are one string of the recording, with `key=value` on each line, so
// that a new label changes nothing in the format. Safe in a signal handler.
#ifndef CAMEO_RECORDING_LABELS_H
#define CAMEO_RECORDING_LABELS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    RECORDING_LABELS_SIZE = 1024, // of that string, with its NUL
    RECORDING_MAX_LABELS = 16     // in it; a reader ignores more
};

// The keys that the agent uses.
#define RECORDING_LABEL_ROUTE "route"       // GET /orders/{id}
#define RECORDING_LABEL_TRACE_ID "trace_id" // 32 hexadecimal digits
#define RECORDING_LABEL_SPAN_ID "span_id"   // 16
#define RECORDING_LABEL_REQUEST "request"   // recording_request.id

/// Adds a label to `labels`, which starts as "". `key` is lower-case letters and underscores. A
/// line break in `value` becomes a space. False, with nothing added, if there is no room.
bool recording_labels_add(char labels[RECORDING_LABELS_SIZE], const char *key, const char *value);

/// Neither text ends with a NUL.
typedef struct {
    const char *key, *value;
    size_t key_length, value_length;
} recording_label;

/// Takes the first label off `*labels`, skipping any line that is not one. False at the end.
bool recording_labels_next(const char **labels, recording_label *label);

#endif
