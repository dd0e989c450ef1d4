// Writes the stacks and strings of queued samples, and of threads that are blocked. For the worker.
#ifndef CAMEO_AGENT_SAMPLING_SAMPLE_WRITING_H
#define CAMEO_AGENT_SAMPLING_SAMPLE_WRITING_H

#include "agent/unwind/unwind.h"
#include "recording/writer.h"

#include <cameo.h>

/// Takes a sample whose stack and strings are written, with its `data`, which is aligned to 8.
typedef void sample_handler(void *context, const recording_sample *record, cameo_bytes data);

/// For a handler: the frames of the sample that came with `data`, leaf first.
const code_frame *samples_frames_of(cameo_bytes data, size_t *count);

/// False if there is no memory.
bool sample_writing_start(void);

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

#endif
