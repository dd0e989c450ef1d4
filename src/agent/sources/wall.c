// The `wall` event: where each thread's time goes, on the CPU or off it.
//
// A signal would break a sleeper's `poll`, so none is sent. The worker polls the threads, and gives
// each the time since it was last polled. A waiting thread's stack is walked from the worker. A
// running thread's time is held for the next tick of its CPU clock, which supplies a stack.
//
// A thread whose CPU time has not changed is still in the same wait, which takes one system call to
// learn. Such threads move to a list of their own, and each list gets a fixed amount of work in
// each poll.
#include "agent/sources/wall.h"

#include "agent/base/os.h"
#include "agent/requests/request_labels.h"
#include "agent/sampling/sample_writing.h"
#include "agent/sources/source.h"

#include <pthread.h>

#define PERIOD (SOURCE_POLL_MS * OS_MILLISECOND)
#define IDLE_AFTER OS_SECOND
#define MAX_UNWRITTEN OS_SECOND
#define MAX_RUNNING_AHEAD OS_SECOND // of CPU time, as after a long time in the run queue
// By so much polls and ticks differ for a thread that always has a core.
#define POLLING_ERROR ((int64_t)(2 * PERIOD))
#define MAX_UNUSED_CPU_TIME ((int64_t)OS_SECOND)

// Polls are skipped so that they take about a hundredth of a core, after a first 10 ms.
#define DELAY_PER_CPU_TIME 100
#define MAX_DELAY_AHEAD OS_SECOND

typedef struct wall_thread {
    // Under the lock.
    struct wall_thread *next, *previous;
    agent_thread *thread;
    uint64_t polled, last_active; // when it was last polled, and last seen to have run
    uint64_t cpu_time;            // when `waiting_stack` was taken
    uint64_t waited;              // there, and not yet written
    uint64_t running_until;       // the CPU time that its running time so far accounts for
    uint32_t waiting_stack;       // 0 unless it was waiting at the last poll
    uint32_t waiting_labels;
    size_t labels_version; // before those were read
    bool is_listed;
    bool lacks_context; // so that the same wait is walked again

    _Atomic uint32_t running_stack; // its latest, unless that was a request's, which may be over
    _Atomic uint64_t ran;           // and has no stack yet
    int64_t unused_cpu_time;        // of its ticks, less the time given to them; the handler's
} wall_thread;

typedef struct {
    wall_thread head;             // of a circular list
    size_t max_checks, max_walks; // for each poll
} poll_list;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
typedef struct {
    poll_list active, idle;
    bool is_segment_ending;
    uint64_t delayed_until;
    wall_thread threads[THREADS_MAX];
} wall_state;

static wall_state *state;

static wall_thread *wall_of(const agent_thread *thread)
{
    return &state->threads[threads_index(thread)];
}

static void list_remove(wall_thread *wall)
{
    wall->previous->next = wall->next;
    wall->next->previous = wall->previous;
    wall->is_listed = false;
}

static void list_append(poll_list *list, wall_thread *wall)
{
    wall->previous = list->head.previous;
    wall->next = &list->head;
    wall->previous->next = list->head.previous = wall;
    wall->is_listed = true;
}

static recording_sample sample_of(uint32_t tid, recording_state thread_state, uint64_t time)
{
    return (recording_sample){.event = RECORDING_EVENT_WALL,
                              .tid = tid,
                              .value = time,
                              .count = (time + PERIOD / 2) / PERIOD,
                              .state = thread_state};
}

wall_tick wall_on_cpu_tick(agent_thread *thread, int64_t cpu_time)
{
    wall_thread *wall = wall_of(thread);
    uint64_t ran = atomic_exchange(&wall->ran, 0);
    int64_t unused = wall->unused_cpu_time + cpu_time - (int64_t)ran;
    int64_t runnable = unused < -POLLING_ERROR ? -POLLING_ERROR - unused : 0;
    unused += runnable;
    wall->unused_cpu_time = unused < MAX_UNUSED_CPU_TIME ? unused : MAX_UNUSED_CPU_TIME;
    return (wall_tick){ran - (uint64_t)runnable, (uint64_t)runnable};
}

void wall_write_tick(const source_context *context, const recording_sample *sample, wall_tick tick)
{
    recording_sample part =
        sample_of(sample->tid, RECORDING_STATE_RUNNING, tick.running + tick.runnable);
    if (!part.value)
        return;
    part.time = sample->time;
    part.stack = sample->stack;
    part.labels = sample->labels;
    if (part.labels && tick.runnable) { // which may be another request's
        recording_sample earlier = part;
        earlier.state = RECORDING_STATE_RUNNABLE;
        earlier.time -= tick.running < part.time ? tick.running : part.time;
        earlier.value = tick.runnable;
        earlier.count = tick.runnable / PERIOD;
        recording_write(context->writer, &earlier);
        part.value -= earlier.value;
        part.count -= earlier.count;
    }
    recording_write(context->writer, &part);
    agent_thread *thread = threads_find(sample->tid);
    if (thread && !state->is_segment_ending)
        wall_of(thread)->running_stack = sample->labels ? 0 : sample->stack;
}

// For a stack that is already in the recording, or 0.
static void submit_known(wall_thread *wall, recording_state thread_state, uint64_t time,
                         uint32_t stack, uint32_t labels)
{
    const char *in_place_of_stack =
        thread_state == RECORDING_STATE_RUNNING ? "[running]" : "[not seen]";
    const uint32_t ids[] = {stack, stack ? labels : 0};
    agent_sample sample = {.record = sample_of(wall->thread->tid, thread_state, time),
                           .leaf = stack ? NULL : in_place_of_stack,
                           .data = {(const uint8_t *)ids, sizeof ids}};
    sample.record.time = wall->polled;
    if (time)
        samples_submit(&sample);
}

static void submit_waited(wall_thread *wall)
{
    submit_known(wall, RECORDING_STATE_WAITING, wall->waited, wall->waiting_stack,
                 wall->waiting_labels);
    wall->waited = 0;
}

static void write(const source_context *context, const recording_sample *sample, cameo_bytes data)
{
    recording_sample whole = *sample;
    const uint32_t *ids = (const void *)data.data;
    whole.stack = ids[0];
    whole.labels = ids[1];
    recording_write(context->writer, &whole);
}

static bool is_in_same_wait(wall_thread *wall, uint64_t now)
{
    if (!wall->waiting_stack || wall->lacks_context ||
        wall->labels_version != request_labels_version() ||
        os_thread_cpu_time(wall->thread->tid) != wall->cpu_time)
        return false;
    wall->waited += now - wall->polled;
    wall->polled = now;
    if (wall->waited >= MAX_UNWRITTEN)
        submit_waited(wall);
    return true;
}

// On a busy core the worker tends to get its turn just when a thread goes to sleep, and so to find
// it waiting. A thread has run for at least its CPU time, so what that shows to be missing is
// running.
static uint64_t running_part(wall_thread *wall, blocked_stack_result found, uint64_t elapsed)
{
    uint64_t missing =
        found.cpu_time > wall->running_until ? found.cpu_time - wall->running_until : 0;
    uint64_t running = 0;
    if (found.state == BLOCKED_STACK_RUNNING || missing >= elapsed)
        running = elapsed;
    else if (missing >= PERIOD)
        running = missing;
    if (wall->running_until < found.cpu_time + MAX_RUNNING_AHEAD)
        wall->running_until += running;
    return running;
}

// Releases the lock meanwhile, because naming a stack may wait for the disk.
static void walk_again(const source_context *context, wall_thread *wall, uint64_t now)
{
    agent_thread *thread = wall->thread;
    recording_sample seen = {.event = RECORDING_EVENT_WALL, .tid = thread->tid};
    submit_waited(wall);
    wall->waiting_stack = 0;
    wall->last_active = now;
    wall->labels_version = request_labels_version();
    threads_mark_sampled(thread);

    pthread_mutex_unlock(&lock);
    blocked_stack_result found = samples_intern_blocked(context->scope, context->writer, &seen);
    pthread_mutex_lock(&lock);

    // If it woke during the walk, its time goes to the next poll.
    if (!wall->is_listed || thread->tid != seen.tid || found.state == BLOCKED_STACK_WOKE)
        return;
    uint64_t running = running_part(wall, found, now - wall->polled);
    atomic_fetch_add(&wall->ran, running);
    if (found.state == BLOCKED_STACK_WAITING)
        wall->waited = now - wall->polled - running;
    wall->waiting_stack = seen.stack;
    wall->waiting_labels = seen.labels;
    wall->lacks_context = found.lacks_context;
    wall->cpu_time = found.cpu_time;
    wall->polled = now;
}

static void poll_threads(const source_context *context, poll_list *list)
{
    uint32_t worker = os_thread_id();
    const wall_thread *first = NULL;
    for (size_t checks = 0, walks = 0; checks < list->max_checks && walks < list->max_walks;
         checks++) {
        wall_thread *wall = list->head.next;
        if (wall == &list->head || wall == first)
            return;
        list_remove(wall);
        if (wall->thread->tid == worker)
            continue; // it would only ever see itself polling
        uint64_t now = samples_now();
        bool is_same = is_in_same_wait(wall, now);
        poll_list *next =
            is_same && now - wall->last_active > IDLE_AFTER ? &state->idle : &state->active;
        list_append(next, wall);
        if (!first && next == list)
            first = wall;
        if (!is_same) {
            walk_again(context, wall, now);
            walks++;
        }
    }
}

static void poll(const source_context *context)
{
    uint64_t now = samples_now();
    if (state->delayed_until > now + MAX_DELAY_AHEAD)
        return;
    uint64_t before = os_own_cpu_time();
    pthread_mutex_lock(&lock);
    poll_threads(context, &state->active);
    poll_threads(context, &state->idle);
    pthread_mutex_unlock(&lock);
    // Naming new code may take long, once: that must not stop the polls for long.
    uint64_t delay = (os_own_cpu_time() - before) * DELAY_PER_CPU_TIME;
    state->delayed_until = (state->delayed_until > now ? state->delayed_until : now) +
                           (delay < 5 * PERIOD ? delay : 5 * PERIOD);
}

static void drop_stacks(poll_list *list)
{
    for (wall_thread *wall = list->head.next; wall != &list->head; wall = wall->next) {
        submit_waited(wall);
        wall->waiting_stack = 0;
        wall->last_active = 0; // as if it had never been polled
        atomic_store(&wall->running_stack, 0);
    }
}

// A thread that ends may submit its stack at any moment, so none is carried: all are walked again.
static void end_segment(const source_context *context)
{
    (void)context;
    state->is_segment_ending = true;
    pthread_mutex_lock(&lock);
    drop_stacks(&state->active);
    drop_stacks(&state->idle);
    pthread_mutex_unlock(&lock);
}

static void begin_segment(const source_context *context)
{
    (void)context;
    state->is_segment_ending = false;
}

static void thread_added(agent_thread *thread)
{
    wall_thread *wall = wall_of(thread);
    pthread_mutex_lock(&lock);
    wall->thread = thread;
    wall->polled = samples_now();
    wall->running_until = os_thread_cpu_time(thread->tid);
    list_append(&state->active, wall);
    pthread_mutex_unlock(&lock);
}

// The time since the last poll goes to the same stack as the time before it, unless the thread is
// long gone.
static void submit_remaining(wall_thread *wall)
{
    uint64_t remainder = os_thread_exists(wall->thread->tid) ? samples_now() - wall->polled : 0;
    wall->polled += remainder;
    if (wall->waiting_stack)
        wall->waited += remainder;
    else if (wall->last_active)
        atomic_fetch_add(&wall->ran, remainder);
    else
        submit_known(wall, RECORDING_STATE_NONE, remainder, 0, 0);
    submit_waited(wall);
    submit_known(wall, RECORDING_STATE_RUNNING, atomic_exchange(&wall->ran, 0), wall->running_stack,
                 0);
}

static void thread_removed(agent_thread *thread)
{
    pthread_mutex_lock(&lock);
    if (wall_of(thread)->is_listed) {
        list_remove(wall_of(thread));
        submit_remaining(wall_of(thread));
    }
    pthread_mutex_unlock(&lock);
}

static bool check(agent_error *error)
{
    thread_position position;
    return thread_list_position(os_thread_id(), &position) != THREAD_UNKNOWN ||
           agent_fail(error, "the wall event needs /proc/self/task/TID/syscall, which the program "
                             "cannot read\nrun it without setuid, file capabilities or a sandbox "
                             "that hides the file, or leave wall out");
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    threads_add_array(state->threads, sizeof *state->threads);
    state->active =
        (poll_list){.head = {.next = &state->active.head, .previous = &state->active.head},
                    .max_checks = 48,
                    .max_walks = 6};
    state->idle = (poll_list){.head = {.next = &state->idle.head, .previous = &state->idle.head},
                              .max_checks = 16,
                              .max_walks = 2};
    recording_write(context->writer,
                    &(recording_source){.event = RECORDING_EVENT_WALL, .period = PERIOD});
}

const agent_source wall_source = {
    .state_size = sizeof *state,
    .check = check,
    .start = start,
    .poll = poll,
    .end_segment = end_segment,
    .begin_segment = begin_segment,
    .write = write,
    .thread_added = thread_added,
    .thread_removed = thread_removed,
};
