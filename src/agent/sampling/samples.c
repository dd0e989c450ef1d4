// Puts samples in the queue, and on the worker takes them out, resolves their frames and passes
// them on. A stack is walked straight into the queue, so a sample needs no buffer on the stack of
// the thread that takes it. The submitting half runs in signal handlers.
#include "agent/sampling/samples.h"

#include "agent/async/logical_stack.h"
#include "agent/base/os.h"
#include "agent/heap/epoch.h"
#include "agent/requests/request_ids.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/queue.h"
#include "agent/sampling/sample_context.h"
#include "util/utf8.h"

#include <string.h>

// In a queue, this is followed by the data, the leaf, the labels, the frames, and then the packed
// sample_context or, in the deferred queue, the frames' stack pointers. All but the texts are
// aligned to 8 bytes.
typedef struct {
    recording_sample record;
    uint16_t data_size, frame_count;
    uint16_t leaf_size, labels_size; // with the NUL; 0 for none
    uint32_t serves;
    uint32_t epoch; // in which it was deferred
} header;

typedef struct {
    code_frame frames[UNWIND_MAX_FRAMES];
    uintptr_t stack_pointers[UNWIND_MAX_FRAMES];
    sample_context context;
} walked_stack;

_Static_assert(sizeof(header) + SAMPLE_MAX_DATA + SAMPLE_MAX_LEAF + RECORDING_LABELS_SIZE + 16 +
                       sizeof(walked_stack) <=
                   QUEUE_MAX_ENTRY,
               "the largest sample must fit");

typedef struct {
    header *header;
    walked_stack *stack;
    queue_lane *lane;
} reservation;

typedef struct {
    cameo_scope *scope;
    recording_writer *writer;
    sample_handler *handle;
    void *context;
} drain;

typedef struct {
    queue *pending;
    queue *deferred; // until the collection in which they were taken is over
    atomic_bool is_draining_deferred;
    uint64_t start_time;
    _Atomic uint64_t losses[RECORDING_EVENT_COUNT][LOSS_REASON_COUNT];
    // The worker's.
    sample_totals totals;
    uint32_t last_epoch;
    walked_stack blocked;
    sample_context unpacked;
    recording_frame resolved[LOGICAL_STACK_MAX_FRAMES];
} samples_state;

static samples_state *state;

static size_t padded(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static char *leaf_of(header *h)
{
    return (char *)(h + 1) + padded(h->data_size);
}

static char *labels_of(header *h)
{
    return leaf_of(h) + h->leaf_size;
}

static size_t size_before_frames(const header *h)
{
    return sizeof *h + padded(h->data_size) + padded((size_t)h->leaf_size + h->labels_size);
}

static code_frame *frames_of(header *h)
{
    return (code_frame *)((char *)h + size_before_frames(h));
}

static size_t size_with_frames(const header *h)
{
    return size_before_frames(h) + h->frame_count * sizeof(code_frame);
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
    return os_monotonic_time() - state->start_time;
}

uint64_t samples_origin(void)
{
    return state->start_time;
}

void samples_count_loss(recording_event event, loss_reason reason, uint64_t count)
{
    atomic_fetch_add_explicit(&state->losses[event][reason], count, memory_order_relaxed);
}

static void count_for_each(unsigned events, loss_reason reason)
{
    for (recording_event event = 0; event < RECORDING_EVENT_COUNT; event++) {
        if (events >> event & 1)
            samples_count_loss(event, reason, 1);
    }
}

static bool reserve_room(const header *h, bool has_stack, reservation *slot)
{
    size_t size = size_before_frames(h) + (has_stack ? sizeof(walked_stack) : 0);
    slot->header = queue_reserve(state->pending, size, &slot->lane);
    if (!slot->header) {
        count_for_each(h->serves, LOSS_NO_ROOM);
        return false;
    }
    slot->stack = (walked_stack *)((char *)slot->header + size_before_frames(h));
    return true;
}

static bool reserve(const agent_sample *sample, agent_thread *thread, bool has_stack,
                    reservation *slot)
{
    header h = {.record = sample->record,
                .data_size = (uint16_t)sample->data.size,
                .leaf_size = size_of_text(sample->leaf, SAMPLE_MAX_LEAF),
                .labels_size = size_of_text(sample->labels, RECORDING_LABELS_SIZE),
                .serves = sample->serves ? sample->serves : 1u << sample->record.event};
    if (!reserve_room(&h, has_stack, slot))
        return false;

    if (!h.record.time)
        h.record.time = samples_now();
    if (!h.record.tid)
        h.record.tid = thread ? thread->tid : os_thread_id();
    if (thread)
        threads_mark_sampled(thread);

    *slot->header = h;
    if (h.data_size)
        memcpy(slot->header + 1, sample->data.data, h.data_size);
    copy_text(leaf_of(slot->header), sample->leaf, h.leaf_size);
    copy_text(labels_of(slot->header), sample->labels, h.labels_size);

    return true;
}

static void count_if_partial(unsigned events, unwind_result walk)
{
    if (walk.end != UNWIND_COMPLETE)
        count_for_each(events, walk.end == UNWIND_TRUNCATED ? LOSS_STACK_CUT : LOSS_STACK_BROKEN);
}

static unwind_output output_to(walked_stack *stack)
{
    return (unwind_output){stack->frames, UNWIND_MAX_FRAMES, stack->stack_pointers};
}

static void commit_with_context(const reservation *slot)
{
    size_t size = size_with_frames(slot->header);
    queue_commit(slot->lane,
                 size + sample_context_pack(&slot->stack->context, (char *)slot->header + size));
}

static bool defer(const reservation *slot, uint32_t epoch)
{
    size_t size = size_with_frames(slot->header);
    size_t pointers_size = slot->header->frame_count * sizeof(uintptr_t);
    queue_lane *lane = NULL;
    char *entry = queue_reserve(state->deferred, size + pointers_size, &lane);
    if (!entry)
        return false;
    slot->header->epoch = epoch;
    memcpy(entry, slot->header, size);
    memcpy(entry + size, slot->stack->stack_pointers, pointers_size);
    queue_commit(lane, size + pointers_size);
    queue_cancel(slot->lane);
    return true;
}

// A thread that is outside managed code may be in a collection, or one may begin or end meanwhile.
static void commit(const reservation *slot, unwind_result walk, unwind_bounds *bounds)
{
    enum {
        ATTEMPTS = 3
    };
    count_if_partial(slot->header->serves, walk);
    slot->header->frame_count = (uint16_t)walk.count;
    walked_stack *stack = slot->stack;
    stack_view view = {slot->header->record.tid, walk.count, stack->frames, stack->stack_pointers,
                       bounds};
    sample_context_clear(&stack->context);
    for (int i = 0; walk.has_managed && i < ATTEMPTS; i++) {
        uint32_t epoch = heap_epoch();
        if (epoch % 2 != 0 && defer(slot, epoch))
            return;
        if (sample_context_read(&view, epoch, &stack->context))
            break;
    }
    commit_with_context(slot);
}

void samples_submit_from_signal(const agent_sample *sample, agent_thread *thread,
                                const void *ucontext)
{
    reservation slot;
    if (reserve(sample, thread, true, &slot))
        commit(&slot, unwind_context(ucontext, &thread->bounds, output_to(slot.stack)),
               &thread->bounds);
}

bool samples_submit_here(const agent_sample *sample)
{
    agent_thread *thread = threads_find(os_thread_id());
    unwind_bounds *bounds = thread ? &thread->bounds : NULL;
    reservation slot;
    if (!reserve(sample, thread, true, &slot))
        return false;
    commit(&slot, unwind_here(UNWIND_FROM_MANAGED, bounds, output_to(slot.stack)), bounds);
    return true;
}

bool samples_submit(const agent_sample *sample)
{
    reservation slot;
    uint32_t tid = sample->record.tid ? sample->record.tid : os_thread_id();
    if (!reserve(sample, threads_find(tid), false, &slot))
        return false;
    queue_commit(slot.lane, size_before_frames(slot.header));
    return true;
}

// The stack is still that of the sample only if the program has not run since.
static void resubmit(void *is_resuming, void *entry, size_t size)
{
    (void)size;
    header *h = entry;
    reservation slot;
    if (!reserve_room(h, true, &slot))
        return;
    memcpy(slot.header, h, size_with_frames(h));
    stack_view view = {h->record.tid, h->frame_count, frames_of(h),
                       (const uintptr_t *)(frames_of(h) + h->frame_count), NULL};
    sample_context_clear(&slot.stack->context);
    if (*(bool *)is_resuming)
        sample_context_read(&view, h->epoch + 1, &slot.stack->context);
    commit_with_context(&slot);
}

static void drain_deferred(bool is_resuming)
{
    if (atomic_exchange(&state->is_draining_deferred, true))
        return;
    queue_drain(state->deferred, resubmit, &is_resuming);
    state->is_draining_deferred = false;
}

void samples_on_resuming(void)
{
    drain_deferred(true);
}

void samples_finish(void)
{
    drain_deferred(false);
}

bool samples_start(void)
{
    state = arena_alloc(sizeof *state);
    if (!state)
        return false;
    state->start_time = os_monotonic_time();
    state->pending = queue_create();
    state->deferred = queue_create();
    return state->pending && state->deferred;
}

static void intern(cameo_scope *s, recording_writer *writer, const code_frame *frames, size_t count,
                   const sample_context *context, recording_sample *sample)
{
    logical_stack found = logical_stack_intern(s, writer, frames, count, context->running,
                                               &context->chain, state->resolved);
    sample->stack = found.stack;
    sample->labels = *context->labels && !found.is_refuted
                         ? recording_intern_string(writer, context->labels)
                         : 0;
}

// The worker need not make do with classes that are not known: it learns them, and reads again.
static bool read_blocked_context(cameo_scope *s, uint32_t tid, unwind_result walk,
                                 walked_stack *stack)
{
    enum {
        ATTEMPTS = 8
    };
    stack_view view = {tid, walk.count, stack->frames, stack->stack_pointers, NULL};
    bool is_read = true;
    uint32_t epoch = 0;
    for (int i = 0; walk.has_managed && i < ATTEMPTS &&
                    (i == 0 || heap_learn_queued(s) || request_ids_add_waiting(s));
         i++)
        is_read = sample_context_read(&view, epoch = heap_epoch(), &stack->context);
    return is_read && (!walk.has_managed || heap_epoch_holds(epoch));
}

// Reads a blocked thread's registers from /proc, walks its stack, and checks that it has not run.
static blocked_stack_result walk_blocked(cameo_scope *s, uint32_t tid, unwind_start start,
                                         walked_stack *stack)
{
    uint64_t cpu_time = os_thread_cpu_time(tid);
    thread_position position;
    thread_activity activity = thread_list_position(tid, &position);
    if (activity != THREAD_WAITING)
        return (blocked_stack_result){.state = activity == THREAD_RUNNING ? BLOCKED_STACK_RUNNING
                                                                          : BLOCKED_STACK_GONE,
                                      .cpu_time = cpu_time};
    unwind_result walk = unwind_blocked(start, position.sp, position.pc, output_to(stack));
    bool has_context = read_blocked_context(s, tid, walk, stack);
    if (os_thread_cpu_time(tid) != cpu_time)
        return (blocked_stack_result){.state = BLOCKED_STACK_WOKE};
    return (blocked_stack_result){BLOCKED_STACK_WAITING, cpu_time, walk, !has_context};
}

blocked_stack_result samples_intern_blocked(cameo_scope *s, recording_writer *writer,
                                            recording_sample *sample)
{
    walked_stack *stack = &state->blocked;
    bool is_whole = sample->event == RECORDING_EVENT_WALL;
    sample_context_clear(&stack->context);
    blocked_stack_result found =
        walk_blocked(s, sample->tid, is_whole ? UNWIND_FROM_CALLER : UNWIND_FROM_MANAGED, stack);
    count_if_partial(1u << sample->event, found.walk);
    sample->stack = sample->labels = 0;
    if (found.walk.count)
        intern(s, writer, stack->frames, found.walk.count, &stack->context, sample);
    return found;
}

static void write_one(void *context, void *entry, size_t size)
{
    (void)size;
    const drain *d = context;
    header *h = entry;
    cameo_mark mark = cameo_scope_mark(d->scope);
    h->record.stack = h->record.labels = 0;
    if (h->frame_count) {
        sample_context_unpack(frames_of(h) + h->frame_count, &state->unpacked);
        intern(d->scope, d->writer, frames_of(h), h->frame_count, &state->unpacked, &h->record);
    }
    h->record.leaf = h->leaf_size ? recording_intern_string(d->writer, leaf_of(h)) : 0;
    if (h->labels_size)
        h->record.labels = recording_intern_string(d->writer, labels_of(h));
    d->handle(d->context, &h->record, (cameo_bytes){(const uint8_t *)(h + 1), h->data_size});
    cameo_scope_reset(d->scope, mark);
    state->totals.kept++;
}

void samples_drain(cameo_scope *s, recording_writer *writer, sample_handler *handle, void *context)
{
    if (heap_epoch_holds(state->last_epoch)) // for any that was deferred just too late
        drain_deferred(false);
    state->last_epoch = heap_epoch();
    queue_drain(state->pending, write_one, &(drain){s, writer, handle, context});
}

void samples_count_kept(void)
{
    state->totals.kept++;
}

void samples_write_losses(recording_writer *writer)
{
    _Static_assert(UNWIND_MAX_FRAMES == 2048 + 1, "the reason below gives the depth");
    static const char *const reasons[LOSS_REASON_COUNT] = {
        [LOSS_NO_ROOM] = "dropped, because the buffers were full",
        [LOSS_STACK_CUT] = "stack cut at 2048 frames",
        [LOSS_STACK_BROKEN] = "stack ends before its thread's root",
        [LOSS_SIGNAL_BLOCKED] = "never taken, because a thread blocks the sampling signal",
        [LOSS_NO_CLOCK] = "never taken, because a thread could be given no clock",
        [LOSS_NO_HANDLE] = "not followed, because the runtime refused a handle",
        [LOSS_NO_REQUEST] = "ended but could not be read, as with any server but Kestrel",
        [LOSS_NO_CONNECTION] = "not watched, so any that did not end are missing",
        [LOSS_TOO_MANY_CHAINS] = "not followed, because too many kinds of task were pending",
    };
    for (uint32_t event = 0; event < RECORDING_EVENT_COUNT; event++) {
        for (size_t reason = 0; reason < LOSS_REASON_COUNT; reason++) {
            recording_loss loss = {.event = event,
                                   .count = atomic_exchange(&state->losses[event][reason], 0),
                                   .reason = reasons[reason]};
            if (loss.count)
                recording_write(writer, &loss);
            if (reason == LOSS_NO_ROOM)
                state->totals.lost += loss.count;
        }
    }
}

sample_totals samples_totals(void)
{
    return state->totals;
}
