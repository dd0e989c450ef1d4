// Puts samples in the queue, and on the worker takes them out, resolves their frames and passes
// them on. A stack is walked straight into the queue, so a sample needs no buffer on the stack of
// the thread that takes it. The submitting half runs in signal handlers.
#include "agent/sampling/samples.h"

#include "agent/base/os.h"
#include "agent/code/code_map.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/queue.h"
#include "util/utf8.h"

#include <string.h>

// In the queue, this is followed by the data, the leaf, the labels and the frames. The data and the
// frames are aligned to 8 bytes.
typedef struct {
    recording_sample record;
    uint32_t data_size;
    uint16_t leaf_size, labels_size; // with the NUL; 0 for none
} header;

typedef struct {
    header *header;
    code_frame *frames;
    queue_lane *lane;
    unsigned serves;
} reservation;

typedef struct {
    cameo_scope *scope;
    recording_writer *writer;
    sample_handler *handle;
    void *context;
} drain;

typedef struct {
    queue *pending;
    uint64_t start_time;
    _Atomic uint64_t losses[RECORDING_EVENT_COUNT][LOSS_REASON_COUNT];
    // The worker's.
    sample_totals totals;
    code_frame blocked_frames[UNWIND_MAX_FRAMES];
    recording_frame resolved[UNWIND_MAX_FRAMES];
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

static code_frame *frames_of(header *h)
{
    return (code_frame *)(leaf_of(h) + padded((size_t)h->leaf_size + h->labels_size));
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

static bool reserve(const agent_sample *sample, agent_thread *thread, size_t max_frames,
                    reservation *slot)
{
    header h = {.record = sample->record,
                .data_size = (uint32_t)sample->data.size,
                .leaf_size = size_of_text(sample->leaf, SAMPLE_MAX_LEAF),
                .labels_size = size_of_text(sample->labels, RECORDING_LABELS_SIZE)};
    size_t size = sizeof h + padded(h.data_size) + padded((size_t)h.leaf_size + h.labels_size);
    slot->header =
        queue_reserve(state->pending, size + max_frames * sizeof(code_frame), &slot->lane);
    slot->serves = sample->serves ? sample->serves : 1u << h.record.event;
    if (!slot->header) {
        count_for_each(slot->serves, LOSS_NO_ROOM);
        return false;
    }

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
    slot->frames = frames_of(slot->header);
    return true;
}

static void count_if_partial(unsigned events, unwind_result walk)
{
    if (walk.end != UNWIND_COMPLETE)
        count_for_each(events, walk.end == UNWIND_TRUNCATED ? LOSS_STACK_CUT : LOSS_STACK_BROKEN);
}

static void commit(const reservation *slot, unwind_result walk)
{
    count_if_partial(slot->serves, walk);
    queue_commit(slot->lane, (size_t)((char *)(slot->frames + walk.count) - (char *)slot->header));
}

void samples_submit_from_signal(const agent_sample *sample, agent_thread *thread,
                                const void *ucontext)
{
    reservation slot;
    if (reserve(sample, thread, UNWIND_MAX_FRAMES, &slot))
        commit(&slot, unwind_context(ucontext, &thread->bounds, slot.frames, UNWIND_MAX_FRAMES));
}

bool samples_submit_here(const agent_sample *sample)
{
    agent_thread *thread = threads_find(os_thread_id());
    reservation slot;
    if (!reserve(sample, thread, UNWIND_MAX_FRAMES, &slot))
        return false;
    commit(&slot, unwind_here(UNWIND_FROM_MANAGED, thread ? &thread->bounds : NULL, slot.frames,
                              UNWIND_MAX_FRAMES));
    return true;
}

bool samples_submit(const agent_sample *sample)
{
    reservation slot;
    if (!reserve(sample, threads_find(os_thread_id()), 0, &slot))
        return false;
    commit(&slot, (unwind_result){.count = 0, .end = UNWIND_COMPLETE});
    return true;
}

bool samples_start(void)
{
    state = arena_alloc(sizeof *state);
    if (!state)
        return false;
    state->start_time = os_monotonic_time();
    state->pending = queue_create();
    return state->pending != NULL;
}

static uint32_t intern(cameo_scope *s, recording_writer *writer, const code_frame *frames,
                       size_t count)
{
    code_map_resolve(s, writer, frames, count, state->resolved);
    return count ? recording_intern_stack(writer, state->resolved, count) : 0;
}

// Reads a blocked thread's registers from /proc, walks its stack, and checks that it has not run.
static blocked_stack_result walk_blocked(uint32_t tid, unwind_start start, code_frame *frames)
{
    uint64_t cpu_time = os_thread_cpu_time(tid);
    thread_position position;
    thread_activity activity = thread_list_position(tid, &position);
    if (activity != THREAD_WAITING)
        return (blocked_stack_result){.state = activity == THREAD_RUNNING ? BLOCKED_STACK_RUNNING
                                                                          : BLOCKED_STACK_GONE,
                                      .cpu_time = cpu_time};
    unwind_result walk = unwind_blocked(start, position.sp, position.pc, frames, UNWIND_MAX_FRAMES);
    if (os_thread_cpu_time(tid) != cpu_time)
        return (blocked_stack_result){.state = BLOCKED_STACK_WOKE};
    return (blocked_stack_result){BLOCKED_STACK_WAITING, cpu_time, walk};
}

blocked_stack_result samples_intern_blocked(cameo_scope *s, recording_writer *writer,
                                            recording_sample *sample)
{
    code_frame *frames = state->blocked_frames;
    bool is_whole = sample->event == RECORDING_EVENT_WALL;
    blocked_stack_result found =
        walk_blocked(sample->tid, is_whole ? UNWIND_FROM_CALLER : UNWIND_FROM_MANAGED, frames);
    count_if_partial(1u << sample->event, found.walk);
    sample->stack = intern(s, writer, frames, found.walk.count);
    return found;
}

static void write_one(void *context, void *entry, size_t size)
{
    const drain *d = context;
    header *h = entry;
    const code_frame *frames = frames_of(h);
    size_t count = (size_t)((const code_frame *)((char *)entry + size) - frames);

    cameo_mark mark = cameo_scope_mark(d->scope);
    h->record.stack = intern(d->scope, d->writer, frames, count);
    h->record.leaf = h->leaf_size ? recording_intern_string(d->writer, leaf_of(h)) : 0;
    h->record.labels = h->labels_size ? recording_intern_string(d->writer, labels_of(h)) : 0;
    d->handle(d->context, &h->record, (cameo_bytes){(const uint8_t *)(h + 1), h->data_size});
    cameo_scope_reset(d->scope, mark);
    state->totals.kept++;
}

void samples_drain(cameo_scope *s, recording_writer *writer, sample_handler *handle, void *context)
{
    queue_drain(state->pending, write_one, &(drain){s, writer, handle, context});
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
