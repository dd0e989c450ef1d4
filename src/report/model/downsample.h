// Downsamples for the formats that write out each sample, whose files would otherwise grow past
// what their viewers can open.
#ifndef CAMEO_REPORT_MODEL_DOWNSAMPLE_H
#define CAMEO_REPORT_MODEL_DOWNSAMPLE_H

#include "report/model/writer.h"

/// How much a format writes for a sample of `stack` that follows one of `previous`.
typedef size_t downsample_cost(const profile *p, uint32_t previous, uint32_t stack);

typedef struct {
    const profile *p;
    profile_sample *samples; // by thread, then by time; the caller frees them
    size_t count;
    size_t stride; // how many neighbours each one stands for
} downsampled;

/// The samples of an event. If they would cost more than `budget`, neighbours in a thread merge
/// into one with their whole value and the stack and labels of the middle one, and a note goes to
/// `options->remarks`.
downsampled downsample_to_budget(const profile *p, recording_event event,
                                 const report_options *options, downsample_cost *cost,
                                 size_t budget);

/// How many samples, from the one at `first`, are of one thread.
size_t downsample_thread_run(const downsampled *all, size_t first);

#endif
