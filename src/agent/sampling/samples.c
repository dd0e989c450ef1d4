// Walks a stack into sample_queue.h, and reads its awaiters and labels. Runs in signal handlers.
#include "agent/sampling/samples.h"

#include "agent/base/os.h"
#include "agent/heap/epoch.h"
#include "agent/sampling/deferred_samples.h"
#include "agent/sampling/sample_writing.h"
#include "util/utf8.h"

#include <string.h>

_Static_assert(sizeof(sample_entry) + SAMPLE_MAX_DATA + SAMPLE_MAX_LEAF + RECORDING_LABELS_SIZE +
                       16 + sizeof(walked_stack) <=
                   QUEUE_MAX_ENTRY,
               "the largest sample must fit");

static uint64_t start_time;

bool samples_start(void)
{
    start_time = os_monotonic_time();
    sample_losses_reset();
    return sample_queue_start() && deferred_samples_start() && sample_writing_start();
}

static uint16_t size_of_text(const char *text, size_t max_length)
{
    return text ? (uint16_t)(utf8_whole_length(text, max_length) + 1) : 0;
}

static void copy_text(char *to, const char *text, size_t size)
{
    if (size) {
        memcpy(to, text, size - 1);
        to[size - 1] = '\0';
    }
}

uint64_t samples_now(void)
{
    return os_monotonic_time() - start_time;
}

uint64_t samples_origin(void)
{
    return start_time;
}

static bool reserve(const agent_sample *sample, agent_thread *thread, bool has_stack,
                    sample_slot *slot)
{
    sample_entry h = {.record = sample->record,
                      .data_size = (uint16_t)sample->data.size,
                      .leaf_size = size_of_text(sample->leaf, SAMPLE_MAX_LEAF),
                      .labels_size = size_of_text(sample->labels, RECORDING_LABELS_SIZE),
                      .serves = sample->serves ? sample->serves : 1u << sample->record.event};
    if (!sample_queue_reserve(&h, has_stack, slot))
        return false;

    if (!h.record.time)
        h.record.time = samples_now();
    if (!h.record.tid)
        h.record.tid = thread ? thread->tid : os_thread_id();
    if (thread)
        threads_mark_sampled(thread);

    *slot->entry = h;
    if (h.data_size)
        memcpy(slot->entry + 1, sample->data.data, h.data_size);
    copy_text(sample_entry_leaf(slot->entry), sample->leaf, h.leaf_size);
    copy_text(sample_entry_labels(slot->entry), sample->labels, h.labels_size);

    return true;
}

// A thread that is outside managed code may be in a collection, or one may begin or end meanwhile.
static void commit(const sample_slot *slot, unwind_result walk, unwind_bounds *bounds)
{
    enum {
        ATTEMPTS = 3
    };
    samples_count_if_partial(slot->entry->serves, walk);
    slot->entry->frame_count = (uint16_t)walk.count;
    walked_stack *stack = slot->stack;
    stack_view view = {slot->entry->record.tid, walk.count, stack->frames, stack->stack_pointers,
                       bounds};
    sample_context_clear(&stack->context);
    for (int i = 0; walk.has_managed && i < ATTEMPTS; i++) {
        uint32_t epoch = heap_epoch();
        if (epoch % 2 != 0 && deferred_samples_add(slot, epoch))
            return;
        if (sample_context_read(&view, epoch, &stack->context))
            break;
    }
    sample_queue_commit(slot, &stack->context);
}

void samples_submit_from_signal(const agent_sample *sample, agent_thread *thread,
                                const void *ucontext)
{
    sample_slot slot;
    if (reserve(sample, thread, true, &slot))
        commit(&slot, unwind_context(ucontext, &thread->bounds, walked_stack_output(slot.stack)),
               &thread->bounds);
}

bool samples_submit_here(const agent_sample *sample)
{
    agent_thread *thread = threads_find(os_thread_id());
    unwind_bounds *bounds = thread ? &thread->bounds : NULL;
    sample_slot slot;
    if (!reserve(sample, thread, true, &slot))
        return false;
    commit(&slot, unwind_here(UNWIND_FROM_MANAGED, bounds, walked_stack_output(slot.stack)),
           bounds);
    return true;
}

static uintptr_t first_unknown_address(const code_frame *frames, size_t count)
{
    for (size_t i = 0; i < count && frames[i].bits != CODE_FRAME_TRUNCATED; i++)
        if (frames[i].bits & CODE_FRAME_IS_ADDRESS)
            return frames[i].bits & ~CODE_FRAME_IS_ADDRESS;
    return 0;
}

bool samples_submit_from(const agent_sample *sample, unwind_origin origin,
                         bool (*learn_code)(uintptr_t address))
{
    agent_thread *thread = threads_find(os_thread_id());
    unwind_bounds *bounds = thread ? &thread->bounds : NULL;
    sample_slot slot;
    if (!reserve(sample, thread, true, &slot))
        return false;
    unwind_output out = walked_stack_output(slot.stack);
    unwind_result walk = unwind_from(origin, bounds, out);
    uintptr_t unknown = first_unknown_address(out.frames, walk.count);
    if (unknown && learn_code(unknown))
        walk = unwind_from(origin, bounds, out);
    commit(&slot, walk, bounds);
    return true;
}

bool samples_submit(const agent_sample *sample)
{
    sample_slot slot;
    uint32_t tid = sample->record.tid ? sample->record.tid : os_thread_id();
    if (!reserve(sample, threads_find(tid), false, &slot))
        return false;
    queue_commit(slot.lane, sample_entry_size_before_frames(slot.entry));
    return true;
}
