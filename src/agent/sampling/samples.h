// Takes samples on the program's threads and queues them, for sample_writing.h to write. Whatever
// cannot be kept is counted by its reason.
#ifndef CAMEO_AGENT_SAMPLING_SAMPLES_H
#define CAMEO_AGENT_SAMPLING_SAMPLES_H

#include "agent/sampling/sample_losses.h"
#include "agent/sampling/threads.h"
#include "recording/labels.h"

#include <cameo.h>

enum {
    SAMPLE_MAX_LEAF = 4096,
    SAMPLE_MAX_DATA = 4096
};

typedef struct {
    /// `time` and `tid` are filled in if they are 0; `stack`, `leaf` and `labels` always.
    recording_sample record;
    const char *leaf;   ///< Such as a type's name; or NULL. Cut at SAMPLE_MAX_LEAF bytes.
    const char *labels; ///< Made by recording_labels_add; or NULL for those of its stack.
    cameo_bytes data;   ///< For the source's `write`. At most SAMPLE_MAX_DATA bytes.
    /// If not 0, a bit for each event that the sample's loss would count for, in place of its own.
    unsigned serves;
} agent_sample;

/// Starts the recording's clock. False if there is no memory.
bool samples_start(void);

/// When that clock started, by os_monotonic_time.
uint64_t samples_origin(void);

// These five are lock-free and allocate nothing. Call them inside the gate, as all of a source's
// callbacks are.

/// Nanoseconds since the recording began.
uint64_t samples_now(void);

/// Submits a sample with the stack that a signal interrupted. If there is no room, that is counted.
void samples_submit_from_signal(const agent_sample *sample, agent_thread *thread,
                                const void *ucontext);

/// Submits a sample with the caller's stack, from its newest managed frame. False if there was no
/// room, which is counted.
bool samples_submit_here(const agent_sample *sample);

/// The same with the stack from `origin`. If that passes through unknown code, `learn_code` is
/// given its address, and returns whether to walk again.
bool samples_submit_from(const agent_sample *sample, unwind_origin origin,
                         bool (*learn_code)(uintptr_t address));

/// The same with no stack.
bool samples_submit(const agent_sample *sample);

#endif
