// Finds and tracks waits by polling. A thread whose CPU time has not changed is in the same wait,
// which takes one system call to learn. Its stack is read once it has been idle for a while, or at
// once after an attach.
#include "agent/sources/polled_waits.h"

#include "agent/base/os.h"
#include "agent/sampling/sample_writing.h"
#include "agent/sources/wait_kind.h"

#define MIN_IDLE_TIME (400 * OS_MILLISECOND)

typedef struct {
    wait_info found;
    uint32_t tid, stack, labels;
    uint64_t written, seen; // the times up to which it has been written, and seen to wait
    bool is_counted;
} open_wait;

typedef struct {
    bool is_after_attach; // and before the first poll
    size_t wait_count;
    open_wait waits[THREADS_MAX];
    thread_wait threads[THREADS_MAX];
} polled_waits_state;

static polled_waits_state *state;

bool polled_waits_start(const source_context *context, agent_error *error)
{
    state = arena_alloc(sizeof *state);
    if (!state)
        return agent_fail(error, ARENA_NO_MEMORY);
    threads_add_array(state->threads, sizeof *state->threads);
    state->is_after_attach = context->attached;
    return true;
}

thread_wait *thread_wait_of(const agent_thread *thread)
{
    return &state->threads[threads_index(thread)];
}

static bool has_wait_from_event(const agent_thread *thread)
{
    return atomic_load(&thread_wait_of(thread)->since) != 0;
}

static void mark_for_naming(uint32_t tid)
{
    agent_thread *thread = threads_find(tid);
    if (thread)
        threads_mark_sampled(thread);
}

static void write_wait(recording_writer *writer, open_wait *wait)
{
    if (wait->seen == wait->written)
        return;
    mark_for_naming(wait->tid);
    mark_for_naming(wait->found.holder);
    uint32_t leaf = recording_intern_string(writer, wait_kind_leaf(wait->found.kind));
    recording_write(writer,
                    &(recording_sample){.event = RECORDING_EVENT_LOCK,
                                        .time = wait->seen,
                                        .tid = wait->tid,
                                        .stack = wait->stack,
                                        .value = wait->seen - wait->written,
                                        .leaf = leaf,
                                        .state = wait->is_counted ? RECORDING_STATE_CONTINUED : 0,
                                        .holder = wait->found.holder,
                                        .labels = wait->labels});
    wait->written = wait->seen;
    wait->is_counted = true;
}

// Fills in `found` and `stack`, if the thread is in a wait that belongs here.
static bool examine(const source_context *context, agent_thread *thread, open_wait *wait)
{
    wait->found = wait_kind_of_thread(context->scope, wait->tid);
    if (wait->found.kind == WAIT_NONE ||
        (wait->found.kind != WAIT_LOCK && wait_is_idle_service_thread(wait->tid)))
        return false;
    recording_sample sample = {.event = RECORDING_EVENT_LOCK, .tid = wait->tid};
    blocked_stack_result blocked = samples_intern_blocked(context->scope, context->writer, &sample);
    wait->stack = sample.stack;
    wait->labels = sample.labels;
    return blocked.state == BLOCKED_STACK_WAITING && blocked.cpu_time == wait->found.cpu_time &&
           !has_wait_from_event(thread);
}

// A thread may wake, find the lock taken again, and go back to the same wait.
static bool continues(const source_context *context, open_wait *wait)
{
    agent_thread *thread = threads_find(wait->tid);
    if (!thread || has_wait_from_event(thread))
        return false;
    if (os_thread_cpu_time(wait->tid) != wait->found.cpu_time) {
        open_wait current = *wait;
        if (!examine(context, thread, &current) || current.stack != wait->stack ||
            current.labels != wait->labels)
            return false;
        wait->found = current.found;
    }
    thread_wait_of(thread)->idle =
        (thread_idle){.cpu_time = wait->found.cpu_time, .is_examined = true};
    return true;
}

static void update_waits(const source_context *context)
{
    size_t kept = 0;
    for (open_wait *wait = state->waits; wait < state->waits + state->wait_count; wait++) {
        uint64_t now = samples_now();
        if (continues(context, wait)) {
            wait->seen = now;
            state->waits[kept++] = *wait;
        } else {
            write_wait(context->writer, wait);
        }
    }
    state->wait_count = kept;
}

static void poll_thread(const source_context *context, agent_thread *thread)
{
    thread_idle *idle = &thread_wait_of(thread)->idle;
    uint32_t tid = thread->tid;
    uint64_t cpu_time = os_thread_cpu_time(tid), now = samples_now();
    if (cpu_time != idle->cpu_time)
        *idle = (thread_idle){.cpu_time = cpu_time, .since = state->is_after_attach ? 0 : now};
    if (has_wait_from_event(thread) || idle->is_examined || state->wait_count == THREADS_MAX ||
        (!state->is_after_attach && now - idle->since < MIN_IDLE_TIME))
        return;
    idle->is_examined = true;
    open_wait wait = {.tid = tid, .written = idle->since, .seen = now};
    if (examine(context, thread, &wait) && wait.found.cpu_time == cpu_time)
        state->waits[state->wait_count++] = wait;
}

void polled_waits_poll(const source_context *context, agent_thread *const *threads, size_t count)
{
    update_waits(context);
    for (size_t i = 0; i < count; i++)
        poll_thread(context, threads[i]);
    state->is_after_attach = false;
}

void polled_waits_write(const source_context *context)
{
    for (open_wait *wait = state->waits; wait < state->waits + state->wait_count; wait++)
        write_wait(context->writer, wait);
}

void polled_waits_begin_segment(const source_context *context)
{
    for (open_wait *wait = state->waits; wait < state->waits + state->wait_count; wait++) {
        wait->stack = recording_carry_stack(context->writer, wait->stack);
        recording_carry_id(context->writer, RECORDING_STRING, wait->labels);
        wait->is_counted = false;
    }
}
