// Resolves frames through async/logical_stack.h.
#include "agent/sampling/sample_writing.h"

#include "agent/async/logical_stack.h"
#include "agent/base/os.h"
#include "agent/base/thread_list.h"
#include "agent/heap/epoch.h"
#include "agent/requests/request_ids.h"
#include "agent/sampling/arena.h"
#include "agent/sampling/deferred_samples.h"
#include "agent/sampling/sample_losses.h"

typedef struct {
    cameo_scope *scope;
    recording_writer *writer;
    sample_handler *handle;
    void *context;
} drain;

typedef struct {
    walked_stack blocked;
    sample_context unpacked;
    recording_frame resolved[LOGICAL_STACK_MAX_FRAMES];
} writing_state;

static writing_state *state;

bool sample_writing_start(void)
{
    state = arena_alloc(sizeof *state);
    return state != NULL;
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
    unwind_result walk =
        unwind_blocked(start, position.sp, position.pc, walked_stack_output(stack));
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
    samples_count_if_partial(1u << sample->event, found.walk);
    sample->stack = sample->labels = 0;
    if (found.walk.count)
        intern(s, writer, stack->frames, found.walk.count, &stack->context, sample);
    return found;
}

static void write_one(void *context, void *entry, size_t size)
{
    (void)size;
    const drain *d = context;
    sample_entry *h = entry;
    cameo_mark mark = cameo_scope_mark(d->scope);
    h->record.stack = h->record.labels = 0;
    if (h->frame_count) {
        sample_context_unpack(sample_entry_frames(h) + h->frame_count, &state->unpacked);
        intern(d->scope, d->writer, sample_entry_frames(h), h->frame_count, &state->unpacked,
               &h->record);
    }
    h->record.leaf = h->leaf_size ? recording_intern_string(d->writer, sample_entry_leaf(h)) : 0;
    if (h->labels_size)
        h->record.labels = recording_intern_string(d->writer, sample_entry_labels(h));
    d->handle(d->context, &h->record, (cameo_bytes){(const uint8_t *)(h + 1), h->data_size});
    cameo_scope_reset(d->scope, mark);
    samples_count_kept();
}

const code_frame *samples_frames_of(cameo_bytes data, size_t *count)
{
    sample_entry *h = (sample_entry *)data.data - 1;
    *count = h->frame_count;
    return sample_entry_frames(h);
}

void samples_drain(cameo_scope *s, recording_writer *writer, sample_handler *handle, void *context)
{
    deferred_samples_tick();
    sample_queue_drain(write_one, &(drain){s, writer, handle, context});
}
