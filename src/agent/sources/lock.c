// The `lock` event: who waits, and for how long. A wait is sampled as it ends, on the thread that
// waited. One that goes on is written in parts, with its stack read from outside, so that a
// deadlock is in each segment, and in the recording of a program that is killed. Waits that raise
// no event are left to polled_waits.h.
#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/code/code_map.h"
#include "agent/eventpipe/providers.h"
#include "agent/sampling/sample_writing.h"
#include "agent/sources/polled_waits.h"
#include "agent/sources/rate_limit.h"
#include "agent/sources/source.h"
#include "agent/sources/wait_kind.h"

#define KEYWORD_CONTENTION UINT64_C(0x4000)
#define KEYWORD_WAIT_HANDLE UINT64_C(0x40000000000) // unassigned before .NET 9

#define LONG_WAIT (500 * OS_MILLISECOND)
#define DELAY_PER_PART (3 * OS_MILLISECOND)     // about a hundred times what one takes
#define DELAY_PER_THREAD (200 * OS_MICROSECOND) // likewise, to read its CPU time

enum {
    FIRST_WITH_WAIT_HANDLES = 9,
    LAST_WITH_HOLDERS = 10, // later ones give a managed thread id, which no call can look up
    SOURCE_MONITOR_WAIT = 1,
    RATE = 300,
    BURST = 2048,
};

typedef struct {
    rate_limit limits[WAIT_KIND_COUNT];
    bool has_holders;
    uint64_t next_poll, next_parts, last_session_end;
    size_t listed_count;
    agent_thread *listed[THREADS_MAX];
} lock_state;

static lock_state *state;

static bool is_service_thread(agent_thread *thread)
{
    thread_wait *wait = thread_wait_of(thread);
    if (!wait->is_name_checked)
        wait->is_service_thread = wait_is_idle_service_thread(thread->tid);
    wait->is_name_checked = true;
    return wait->is_service_thread;
}

static void begin(agent_thread *thread, wait_kind kind, uint32_t holder)
{
    thread_wait *wait = thread_wait_of(thread);
    wait->kind = (uint8_t)kind;
    wait->holder = holder;
    wait->is_counted = false;
    wait->may_miss_end = false;
    wait->lock_depth = 0;
    atomic_store(&wait->since, samples_now());
}

static agent_sample sample_of(agent_thread *thread, uint64_t since, uint64_t now)
{
    thread_wait *wait = thread_wait_of(thread);
    agent_thread *holder = threads_find(wait->holder);
    if (holder)
        atomic_store(&holder->sampled, true); // so that it is named
    bool is_counted = atomic_load(&wait->is_counted);
    return (agent_sample){.record = {.event = RECORDING_EVENT_LOCK,
                                     .time = now,
                                     .tid = thread->tid,
                                     .value = since ? now - since : 0,
                                     .state = is_counted ? RECORDING_STATE_CONTINUED : 0,
                                     .holder = wait->holder},
                          .leaf = wait_kind_leaf(atomic_load(&wait->kind))};
}

// With EventSource switched off, or if it began to wait before an attach, System.Threading.Lock
// shows only as a wait on its handle. The newest frames let the worker recognise it.
static void submit_with_frames(agent_thread *thread, agent_sample sample)
{
    code_frame frames[WAIT_WALKED_FRAMES];
    size_t count = unwind_here(UNWIND_FROM_MANAGED, &thread->bounds,
                               (unwind_output){frames, WAIT_WALKED_FRAMES, NULL})
                       .count;
    count = count < WAIT_MATCHED_FRAMES ? count : WAIT_MATCHED_FRAMES;
    sample.data = (cameo_bytes){(const uint8_t *)frames, count * sizeof *frames};
    samples_submit_here(&sample);
}

static void write(const source_context *context, const recording_sample *sample, cameo_bytes data)
{
    recording_sample named = *sample;
    if (wait_kind_of_frames(context->scope, (const void *)data.data,
                            data.size / sizeof(code_frame)) == WAIT_LOCK)
        named.leaf = recording_intern_string(context->writer, wait_kind_leaf(WAIT_LOCK));
    recording_write(context->writer, &named);
}

static void on_stop(agent_thread *thread)
{
    thread_wait *wait = thread_wait_of(thread);
    uint64_t since = atomic_exchange(&wait->since, 0);
    agent_sample sample = sample_of(thread, since, samples_now());
    uint64_t waited = sample.record.value;
    if (!waited)
        return;
    wait->is_counted = true;
    sample.record.value =
        rate_limit_weigh(&state->limits[atomic_load(&wait->kind)], waited, sample.record.time);
    if (!sample.record.value)
        return;
    sample.record.count = rate_limit_divide(sample.record.value, waited);
    if (atomic_load(&wait->kind) == WAIT_HANDLE)
        submit_with_frames(thread, sample);
    else
        samples_submit_here(&sample);
}

// A contended lock waits on a handle of its own, which is no second wait. System.Threading.Lock
// raises no ContentionStop after a time-out, so a lock's wait ends with each wait on that handle,
// and goes on with the next. The events name no handle: it is recognised by the depth of the stack.
static void on_wait_start(agent_thread *thread, uint8_t source)
{
    thread_wait *wait = thread_wait_of(thread);
    uintptr_t depth = (uintptr_t)__builtin_frame_address(0);
    if (wait->kind == WAIT_LOCK && atomic_load(&wait->since))
        wait->lock_depth = depth;
    else if (depth == wait->lock_depth)
        atomic_store(&wait->since, samples_now());
    else if (!is_service_thread(thread))
        begin(thread, source == SOURCE_MONITOR_WAIT ? WAIT_MONITOR : WAIT_HANDLE, 0);
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    (void)s;
    // A wait that is interrupted ends with no event but its exception's.
    bool is_stop = event->id == CLR_CONTENTION_STOP || event->id == CLR_WAIT_HANDLE_WAIT_STOP ||
                   event->id == CLR_EXCEPTION_THROWN;
    clr_contention_start contention;
    clr_wait_start wait;
    bool is_contention = clr_read_contention_start(event, &contention);
    bool is_wait = clr_read_wait_start(event, &wait);
    agent_thread *thread =
        is_stop || is_contention || is_wait ? threads_find(os_thread_id()) : NULL;
    if (!thread)
        return;
    if (is_contention) // the holder is 0 before .NET 8
        begin(thread, WAIT_LOCK,
              state->has_holders ? (uint32_t)contention.lock_owner_thread_id : 0);
    else if (is_wait)
        on_wait_start(thread, wait.wait_source);
    else
        on_stop(thread);
    if (event->id == CLR_CONTENTION_STOP)
        thread_wait_of(thread)->lock_depth = 0;
}

// Writes the thread's wait so far, unless that ends meanwhile.
static void write_part(const source_context *context, agent_thread *thread)
{
    thread_wait *wait = thread_wait_of(thread);
    uint64_t since = atomic_load(&wait->since);
    recording_sample part = {.event = RECORDING_EVENT_LOCK, .tid = thread->tid};
    if (!since || samples_intern_blocked(context->scope, context->writer, &part).state !=
                      BLOCKED_STACK_WAITING)
        return;
    bool is_lock = atomic_load(&wait->kind) == WAIT_HANDLE &&
                   wait_kind_of_thread(context->scope, thread->tid).kind == WAIT_LOCK;
    agent_sample sample = sample_of(thread, since, samples_now());
    if (!atomic_compare_exchange_strong(&wait->since, &since, sample.record.time))
        return;
    wait->is_counted = true;
    threads_mark_sampled(thread);
    sample.record.stack = part.stack;
    sample.record.labels = part.labels;
    sample.record.leaf =
        recording_intern_string(context->writer, is_lock ? wait_kind_leaf(WAIT_LOCK) : sample.leaf);
    recording_write(context->writer, &sample.record);
}

static void add_to_list(agent_thread *thread)
{
    state->listed[state->listed_count++] = thread;
}

// A session has ended, which at the program's exit is the agent's. So a wait from before that time
// is over once its thread has run and is no longer seen to wait.
static void drop_if_over(const source_context *context, agent_thread *thread,
                         bool has_session_ended)
{
    thread_wait *wait = thread_wait_of(thread);
    uint64_t since = atomic_load(&wait->since);
    if (since && has_session_ended)
        wait->may_miss_end = true;
    if (since && wait->may_miss_end && os_thread_cpu_time(thread->tid) != wait->idle.cpu_time &&
        wait_kind_of_thread(context->scope, thread->tid).kind == WAIT_NONE)
        atomic_compare_exchange_strong(&wait->since, &since, 0);
}

// Threads are listed first, since new ones would wait for the registry's lock.
static void poll_threads(const source_context *context)
{
    state->listed_count = 0;
    threads_visit(add_to_list);
    uint64_t session_end = providers_last_session_end();
    for (size_t i = 0; i < state->listed_count; i++)
        drop_if_over(context, state->listed[i], session_end != state->last_session_end);
    state->last_session_end = session_end;
    polled_waits_poll(context, state->listed, state->listed_count);
}

// Returns how many stacks it read.
static size_t write_parts(const source_context *context, uint64_t begun_by)
{
    size_t count = 0;
    for (size_t i = 0; i < state->listed_count; i++) {
        uint64_t since = atomic_load(&thread_wait_of(state->listed[i])->since);
        if (since && since <= begun_by) {
            write_part(context, state->listed[i]);
            count++;
        }
    }
    polled_waits_write(context);
    return count;
}

static void tick(const source_context *context)
{
    uint64_t now = samples_now();
    if (now < state->next_poll || !code_map_has_finished_rundown())
        return;
    poll_threads(context);
    state->next_poll = now + state->listed_count * DELAY_PER_THREAD;
    if (now < state->next_parts)
        return;
    uint64_t delay = write_parts(context, now - LONG_WAIT) * DELAY_PER_PART;
    state->next_parts = samples_now() + (delay > LONG_WAIT ? delay : LONG_WAIT);
}

static void write_all(const source_context *context)
{
    poll_threads(context);
    write_parts(context, samples_now());
}

static void end_segment(const source_context *context)
{
    write_all(context);
    for (size_t i = 0; i < state->listed_count; i++)
        thread_wait_of(state->listed[i])->is_counted = false;
}

static void stop(const source_context *context)
{
    (void)context;
    wait_kind_clear_cache();
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    state->has_holders = context->runtime_major <= LAST_WITH_HOLDERS;
    state->next_parts = LONG_WAIT;
    state->last_session_end = providers_last_session_end();
    for (size_t i = 0; i < WAIT_KIND_COUNT; i++)
        state->limits[i] = (rate_limit){.rate = RATE, .burst = BURST, .unit = 10 * OS_MICROSECOND};
    recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_LOCK});
    if (context->runtime_major < FIRST_WITH_WAIT_HANDLES)
        source_note(context, RECORDING_EVENT_LOCK,
                    "waits of under half a second on tasks, semaphores and wait handles need "
                    ".NET 9 or later; the wall event shows them on any");
}

const agent_source lock_source = {
    .sessions.keywords = KEYWORD_CONTENTION | KEYWORD_WAIT_HANDLE | THROWN_KEYWORD,
    .state_size = sizeof *state,
    .acquire = polled_waits_start,
    .start = start,
    .tick = tick,
    .end_segment = end_segment,
    .begin_segment = polled_waits_begin_segment,
    .finish = write_all,
    .stop = stop,
    .write = write,
    .on_runtime_event = on_runtime_event,
};
