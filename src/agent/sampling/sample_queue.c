// Holds the queue.
#include "agent/sampling/sample_queue.h"

#include "agent/sampling/sample_losses.h"

static queue *pending;

bool sample_queue_start(void)
{
    pending = queue_create();
    return pending != NULL;
}

bool sample_queue_reserve(const sample_entry *h, bool has_stack, sample_slot *slot)
{
    size_t size = sample_entry_size_before_frames(h) + (has_stack ? sizeof(walked_stack) : 0);
    slot->entry = queue_reserve(pending, size, &slot->lane);
    if (!slot->entry) {
        samples_count_losses_of(h->serves, LOSS_NO_ROOM);
        return false;
    }
    slot->stack = (walked_stack *)((char *)slot->entry + sample_entry_size_before_frames(h));
    return true;
}

void sample_queue_commit(const sample_slot *slot, const sample_context *context)
{
    size_t size = sample_entry_size_with_frames(slot->entry);
    queue_commit(slot->lane, size + sample_context_pack(context, (char *)slot->entry + size));
}

void sample_queue_drain(void (*visit)(void *context, void *entry, size_t size), void *context)
{
    queue_drain(pending, visit, context);
}
