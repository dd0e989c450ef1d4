// Encodes one event as a profile.proto message, for a file or for a server.
#ifndef CAMEO_REPORT_EXPORT_PPROF_ENCODER_H
#define CAMEO_REPORT_EXPORT_PPROF_ENCODER_H

#include "report/model/profile.h"
#include "util/command/map.h"
#include "util/command/protobuf.h"

typedef struct {
    uint32_t stack;
    uint32_t labels; // a label set, or PROFILE_NONE
    uint32_t rank;   // of the stack, depth first
    uint32_t depth;  // the most locations to write, if fewer than the encoder's; or 0
    uint64_t count, value;
} pprof_sample;

/// A location is one machine frame: a frame of ours, and those inlined into it.
typedef struct {
    uint32_t id;
    uint32_t caller; // the stack below the machine frame
} pprof_location;

typedef struct {
    const profile *p;
    recording_event event;
    const recording_pprof_types *types;
    bool is_for_server; // no threads and no comments
    size_t max_depth;
    protobuf top;          // the message so far
    protobuf part, detail; // scratch, for each level of nesting
    uint32_t string_count;
    index_map strings;   // by address: the profile keeps one copy of most text
    index_map functions; // by our function and the string of a file
    index_map locations; // by the location it is inlined into, and our frame
    pprof_location *by_stack;
    bool *location_written;
    protobuf *threads; // by thread, its labels as fields of a sample; empty until needed
} pprof_encoder;

/// `server_depth` is the deepest stack that the server takes, or 0 for a file.
pprof_encoder pprof_encoder_new(const profile *p, recording_event event, size_t server_depth);
void pprof_encoder_free(pprof_encoder *w);

/// The event's samples, summed by stack and labels, depth first. The caller frees them.
pprof_sample *pprof_sum_samples(const pprof_encoder *w, size_t *count);

/// Starts a new message in `top`, dated `delay` after the profile.
void pprof_start(pprof_encoder *w, uint64_t delay);
void pprof_add_sample(pprof_encoder *w, const pprof_sample *sum);

/// Stands for the frames cut from the root's end of a stack.
uint32_t pprof_cut_location(const pprof_encoder *w);

/// Whether the cut takes the place of this location, at `depth` from the leaf. With room for one
/// location, every stack is the cut alone.
bool pprof_is_cut_at(const pprof_encoder *w, uint32_t stack, size_t depth, size_t max_depth);

#endif
