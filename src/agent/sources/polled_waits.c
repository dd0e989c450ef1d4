// A thread whose CPU time has not changed is in the same wait, which takes one system call to
// learn. Its stack is read once it has been still for a while, or at once after an attach.
#include "agent/sources/polled_waits.h"

#include "agent/base/os.h"
#include "agent/sources/wait_kind.h"

#define STILL_ENOUGH (400 * OS_MILLISECOND)

typedef struct {
    wait_finding found;
    uint32_t tid, stack, labels;
    uint64_t written, seen; // the times up to which it has been
    bool is_counted;
} open_wait;

static open_wait waits[THREADS_MAX];
static size_t wait_count;
static bool is_after_attach; // and before the first look

void polled_waits_start(const source_context *context)
{
    wait_count = 0;
    is_after_attach = context->attached;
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
    recording_write_sample(
        writer, &(recording_sample){.event = RECORDING_EVENT_LOCK,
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
        (wait->found.kind != WAIT_LOCK && wait_is_housekeeping(wait->tid)))
        return false;
    recording_sample sample = {.event = RECORDING_EVENT_LOCK, .tid = wait->tid};
    blocked_stack_finding parked = samples_intern_blocked(context->scope, context->writer, &sample);
    wait->stack = sample.stack;
    wait->labels = sample.labels;
    return parked.state == BLOCKED_STACK_WAITING && parked.cpu_time == wait->found.cpu_time &&
           !atomic_load(&thread->wait.since);
}

// A thread may wake, find the lock taken again, and go back to the same wait.
static bool goes_on(const source_context *context, open_wait *wait)
{
    agent_thread *thread = threads_find(wait->tid);
    if (!thread || atomic_load(&thread->wait.since))
        return false;
    if (os_thread_cpu_time(wait->tid) != wait->found.cpu_time) {
        open_wait again = *wait;
        if (!examine(context, thread, &again) || again.stack != wait->stack)
            return false;
        wait->found = again.found;
    }
    thread->wait.still = (stillness){.cpu_time = wait->found.cpu_time, .is_examined = true};
    return true;
}

static void follow_waits(const source_context *context)
{
    size_t kept = 0;
    for (open_wait *wait = waits; wait < waits + wait_count; wait++) {
        uint64_t now = samples_now();
        if (goes_on(context, wait)) {
            wait->seen = now;
            waits[kept++] = *wait;
        } else {
            write_wait(context->writer, wait);
        }
    }
    wait_count = kept;
}

static void look_at(const source_context *context, agent_thread *thread)
{
    stillness *still = &thread->wait.still;
    uint32_t tid = thread->tid;
    uint64_t cpu_time = os_thread_cpu_time(tid), now = samples_now();
    if (cpu_time != still->cpu_time)
        *still = (stillness){.cpu_time = cpu_time, .since = is_after_attach ? 0 : now};
    if (atomic_load(&thread->wait.since) || still->is_examined || wait_count == THREADS_MAX ||
        (!is_after_attach && now - still->since < STILL_ENOUGH))
        return;
    still->is_examined = true;
    open_wait wait = {.tid = tid, .written = still->since, .seen = now};
    if (examine(context, thread, &wait) && wait.found.cpu_time == cpu_time)
        waits[wait_count++] = wait;
}

void polled_waits_look(const source_context *context, agent_thread *const *threads, size_t count)
{
    follow_waits(context);
    for (size_t i = 0; i < count; i++)
        look_at(context, threads[i]);
    is_after_attach = false;
}

void polled_waits_write(const source_context *context)
{
    for (open_wait *wait = waits; wait < waits + wait_count; wait++)
        write_wait(context->writer, wait);
}

void polled_waits_begin_segment(const source_context *context)
{
    for (open_wait *wait = waits; wait < waits + wait_count; wait++) {
        wait->stack = recording_carry_stack(context->writer, wait->stack);
        recording_carry_id(context->writer, RECORDING_STRING, wait->labels);
        wait->is_counted = false;
    }
}
