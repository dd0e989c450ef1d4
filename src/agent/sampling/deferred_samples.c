// Keeps a second queue, whose entries have the stack pointers of their frames.
#include "agent/sampling/deferred_samples.h"

#include "agent/base/os.h"
#include "agent/heap/epoch.h"
#include "agent/sampling/arena.h"

#include <stdatomic.h>
#include <string.h>

#define MAX_READING OS_MILLISECOND // of CPU time in one pause

// A thread's managed frames do not change in a pause, so one reading serves its next samples too.
typedef struct {
    uint32_t tid, epoch;
    uintptr_t root, anchor; // their stack pointers
    sample_context context;
} reading;

typedef struct {
    queue *deferred;
    atomic_bool is_draining;
    uint64_t spent; // in this pause
    uint32_t epoch_of_tick;
    reading last;
} deferred_state;

static deferred_state *state;

bool deferred_samples_start(void)
{
    state = arena_alloc(sizeof *state);
    if (state)
        state->deferred = queue_create();
    return state && state->deferred;
}

bool deferred_samples_add(const sample_slot *slot, uint32_t epoch)
{
    size_t size = sample_entry_size_with_frames(slot->entry);
    size_t pointers_size = slot->entry->frame_count * sizeof(uintptr_t);
    queue_lane *lane = NULL;
    char *entry = queue_reserve(state->deferred, size + pointers_size, &lane);
    if (!entry)
        return false;
    slot->entry->epoch = epoch;
    memcpy(entry, slot->entry, size);
    memcpy(entry + size, slot->stack->stack_pointers, pointers_size);
    queue_commit(lane, size + pointers_size);
    queue_cancel(slot->lane);
    return true;
}

// Native frames at the leaf's end may differ, and with them the anchor's index.
static bool reuse(reading *last, const stack_view *view, uint32_t epoch)
{
    if (last->tid != view->tid || last->epoch != epoch ||
        last->root != stack_view_frame_start(view, view->count))
        return false;
    async_running *running = &last->context.running;
    for (uint32_t i = 1; running->anchor && i < view->count; i++) {
        if (view->stack_pointers[i] == last->anchor) {
            running->anchor = i;
            return true;
        }
    }
    return !running->anchor;
}

// False if the time is used up.
static bool read_context(sample_entry *h)
{
    reading *last = &state->last;
    const code_frame *frames = sample_entry_frames(h);
    stack_view view = {h->record.tid, h->frame_count, frames,
                       (const uintptr_t *)(frames + h->frame_count), NULL};
    if (reuse(last, &view, h->epoch))
        return true;
    if (state->spent >= MAX_READING)
        return false;
    uint64_t start = os_own_cpu_time();
    sample_context_read(&view, h->epoch + 1, &last->context);
    last->tid = view.tid;
    last->epoch = h->epoch;
    last->root = stack_view_frame_start(&view, view.count);
    last->anchor = view.stack_pointers[last->context.running.anchor];
    state->spent += os_own_cpu_time() - start;
    return true;
}

// The stack is still that of the sample only if the program has not run since.
static void resubmit(void *is_resuming, void *entry, size_t size)
{
    (void)size;
    sample_entry *h = entry;
    sample_slot slot;
    if (!sample_queue_reserve(h, true, &slot))
        return;
    memcpy(slot.entry, h, sample_entry_size_with_frames(h));
    sample_context_clear(&slot.stack->context);
    bool is_read = *(bool *)is_resuming && read_context(h);
    sample_queue_commit(&slot, is_read ? &state->last.context : &slot.stack->context);
}

static void drain(bool is_resuming)
{
    if (atomic_exchange(&state->is_draining, true))
        return;
    state->spent = 0;
    queue_drain(state->deferred, resubmit, &is_resuming);
    state->is_draining = false;
}

void deferred_samples_on_resuming(void)
{
    drain(true);
}

void deferred_samples_tick(void)
{
    if (heap_epoch_holds(state->epoch_of_tick)) // for any that was deferred just too late
        drain(false);
    state->epoch_of_tick = heap_epoch();
}

void deferred_samples_finish(void)
{
    drain(false);
}
