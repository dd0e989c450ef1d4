// The queue of samples that wait for the worker, and the form of its entries. A stack is walked
// straight into it, so a sample needs no buffer on the stack of the thread that takes it. Reserving
// and committing are safe in a signal handler.
#ifndef CAMEO_AGENT_SAMPLING_SAMPLE_QUEUE_H
#define CAMEO_AGENT_SAMPLING_SAMPLE_QUEUE_H

#include "agent/sampling/queue.h"
#include "agent/sampling/sample_context.h"

// In a queue, this is followed by the data, the leaf, the labels, the frames, and then the packed
// sample_context or, in the deferred queue, the frames' stack pointers. All but the texts are
// aligned to 8 bytes.
typedef struct {
    recording_sample record;
    uint16_t data_size, frame_count;
    uint16_t leaf_size, labels_size; // with the NUL; 0 for none
    uint32_t serves;
    uint32_t epoch; // in which it was deferred
} sample_entry;

typedef struct {
    code_frame frames[UNWIND_MAX_FRAMES];
    uintptr_t stack_pointers[UNWIND_MAX_FRAMES];
    sample_context context;
} walked_stack;

typedef struct {
    sample_entry *entry;
    walked_stack *stack;
    queue_lane *lane;
} sample_slot;

static inline size_t sample_entry_padded(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static inline char *sample_entry_leaf(sample_entry *h)
{
    return (char *)(h + 1) + sample_entry_padded(h->data_size);
}

static inline char *sample_entry_labels(sample_entry *h)
{
    return sample_entry_leaf(h) + h->leaf_size;
}

static inline size_t sample_entry_size_before_frames(const sample_entry *h)
{
    return sizeof *h + sample_entry_padded(h->data_size) +
           sample_entry_padded((size_t)h->leaf_size + h->labels_size);
}

static inline code_frame *sample_entry_frames(sample_entry *h)
{
    return (code_frame *)((char *)h + sample_entry_size_before_frames(h));
}

static inline size_t sample_entry_size_with_frames(const sample_entry *h)
{
    return sample_entry_size_before_frames(h) + h->frame_count * sizeof(code_frame);
}

static inline unwind_output walked_stack_output(walked_stack *stack)
{
    return (unwind_output){stack->frames, UNWIND_MAX_FRAMES, stack->stack_pointers};
}

/// False if there is no memory.
bool sample_queue_start(void);

/// Room for the entry that `h` describes. False if there is none, which is counted.
bool sample_queue_reserve(const sample_entry *h, bool has_stack, sample_slot *slot);

/// Commits an entry that has its frames. `context` may be the slot's own.
void sample_queue_commit(const sample_slot *slot, const sample_context *context);

/// As queue_drain.
void sample_queue_drain(void (*visit)(void *context, void *entry, size_t size), void *context);

#endif
