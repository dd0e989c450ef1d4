// Takes samples on the program's threads and queues them; the worker drains the queue and writes
// them. Whatever cannot be kept is counted by its reason.
#ifndef CAMEO_AGENT_SAMPLING_SAMPLES_H
#define CAMEO_AGENT_SAMPLING_SAMPLES_H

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

/// The same with no stack.
bool samples_submit(const agent_sample *sample);

/// For RuntimeResumeStarted, once the heap's epoch is even: reads the awaiters and labels of the
/// samples that were taken while objects could move. Their threads are still where they were.
void samples_on_resuming(void);

typedef enum {
    LOSS_NO_ROOM,
    LOSS_STACK_CUT,
    LOSS_STACK_BROKEN,
    LOSS_SIGNAL_BLOCKED,
    LOSS_NO_CLOCK,
    LOSS_NO_HANDLE,
    LOSS_TOO_MANY_CHAINS,
    LOSS_NO_REQUEST,
    LOSS_NO_CONNECTION,
    LOSS_REASON_COUNT
} loss_reason;

void samples_count_loss(recording_event event, loss_reason reason, uint64_t count);

// The rest is for the worker.

/// Takes a sample whose stack and strings are written, with its `data`, which is aligned to 8.
typedef void sample_handler(void *context, const recording_sample *record, cameo_bytes data);

/// Starts the recording's clock. False if there is no memory.
bool samples_start(void);

/// When that clock started, by os_monotonic_time.
uint64_t samples_origin(void);

/// Releases the samples that still wait for a collection to end. Call it with the gate closed.
void samples_finish(void);

/// Passes what has been submitted to `handle`: in order while there are few, but not always.
void samples_drain(cameo_scope *s, recording_writer *writer, sample_handler *handle, void *context);

typedef enum {
    BLOCKED_STACK_WAITING,
    BLOCKED_STACK_RUNNING, ///< Or ready to, and waiting for a core.
    BLOCKED_STACK_WOKE,    ///< While its stack was being read.
    BLOCKED_STACK_GONE,
} blocked_stack_state;

typedef struct {
    blocked_stack_state state;
    uint64_t cpu_time;  ///< The stack holds for as long as this is the thread's CPU time.
    unwind_result walk; ///< Has no frames unless the thread is waiting.
    bool lacks_context; ///< A collection kept its awaiters and labels from being read.
} blocked_stack_result;

/// If the sample's thread is waiting in the kernel, walks its stack without waking it, writes that
/// and sets the sample's stack and labels: the whole stack for `wall`, and otherwise from the
/// newest managed frame.
blocked_stack_result samples_intern_blocked(cameo_scope *s, recording_writer *writer,
                                            recording_sample *sample);

/// For a sample that a source has written itself.
void samples_count_kept(void);

/// Writes the losses counted since the last call.
void samples_write_losses(recording_writer *writer);

typedef struct {
    uint64_t kept, lost;
} sample_totals;

sample_totals samples_totals(void);

#endif
