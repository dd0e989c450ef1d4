// The `wall` event: where each thread's time goes, on the CPU or off it.
//
// A signal would break a sleeper's `poll`, so none is sent. The worker looks at threads from
// outside, and gives each the time since its last look. A waiting thread's stack is walked from
// there. A running thread's time is held for the next tick of its CPU clock, which brings a stack.
//
// A thread whose CPU time has not changed is still in the same wait, which takes one system call to
// learn. Such threads move to a line of their own, and each line gets a fixed effort for each look.
#include "agent/sources/wall.h"

#include "agent/base/os.h"
#include "agent/base/thread_list.h"
#include "agent/sources/source.h"

#include <pthread.h>

#define PERIOD (SOURCE_LOOK_MS * OS_MILLISECOND)
#define PARKED_AFTER OS_SECOND
#define LONGEST_UNWRITTEN OS_SECOND

// Looks are skipped so that they take about a hundredth of a core, after a first 10 ms.
#define REST_PER_EFFORT 100
#define MAX_REST_OWED OS_SECOND

typedef struct {
    wall_account ends;
    size_t max_checks, max_walks; // for each look
} line;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static line active = {.max_checks = 48, .max_walks = 6};
static line parked = {.max_checks = 16, .max_walks = 2};
static bool is_piece_ending;
static uint64_t rested_by;

static agent_thread *thread_of(wall_account *account)
{
    return (agent_thread *)(void *)((char *)account - offsetof(agent_thread, wall));
}

static void leave_line(wall_account *account)
{
    account->previous->next = account->next;
    account->next->previous = account->previous;
    account->is_in_line = false;
}

static void join_line(line *l, wall_account *account)
{
    account->previous = l->ends.previous;
    account->next = &l->ends;
    account->previous->next = l->ends.previous = account;
    account->is_in_line = true;
}

static recording_sample sample_of(const agent_thread *thread, recording_state state, uint64_t time)
{
    return (recording_sample){.event = RECORDING_EVENT_WALL,
                              .tid = thread->tid,
                              .value = time,
                              .count = (time + PERIOD / 2) / PERIOD,
                              .state = state};
}

void wall_on_cpu_tick(agent_thread *thread, const void *ucontext)
{
    uint64_t ran = atomic_exchange(&thread->wall.ran, 0);
    if (!ran)
        return;
    agent_sample sample = {.record = sample_of(thread, RECORDING_STATE_RUNNING, ran)};
    samples_submit_from_signal(&sample, thread, ucontext);
}

// For a stack that is already in the recording, or 0.
static void submit_known(wall_account *account, recording_state state, uint64_t time,
                         uint32_t stack)
{
    const char *in_place_of_stack = state == RECORDING_STATE_RUNNING ? "[running]" : "[not seen]";
    const uint32_t ids[] = {stack, state == RECORDING_STATE_WAITING ? account->waiting_labels : 0};
    agent_sample sample = {.record = sample_of(thread_of(account), state, time),
                           .leaf = stack ? NULL : in_place_of_stack,
                           .data = {(const uint8_t *)ids, sizeof ids}};
    sample.record.time = account->looked;
    if (time)
        samples_submit(&sample);
}

static void submit_waited(wall_account *account)
{
    submit_known(account, RECORDING_STATE_WAITING, account->waited, account->waiting_stack);
    account->waited = 0;
}

static void write(const source_context *context, const recording_sample *sample, cameo_bytes data)
{
    recording_sample whole = *sample;
    agent_thread *thread = data.size ? NULL : threads_find(sample->tid);
    const uint32_t *ids = (const void *)data.data;
    if (data.size) {
        whole.stack = ids[0];
        whole.labels = ids[1];
    } else if (thread && !is_piece_ending) {
        atomic_store(&thread->wall.running_stack, sample->stack);
    }
    recording_write_sample(context->writer, &whole);
}

static bool is_in_same_wait(wall_account *account, uint64_t now)
{
    if (!account->waiting_stack || os_thread_cpu_time(thread_of(account)->tid) != account->cpu_time)
        return false;
    account->waited += now - account->looked;
    account->looked = now;
    if (account->waited >= LONGEST_UNWRITTEN)
        submit_waited(account);
    return true;
}

// Lets go of the lock meanwhile, because naming a stack may wait for the disk.
static void find_anew(const source_context *context, wall_account *account, uint64_t now)
{
    agent_thread *thread = thread_of(account);
    recording_sample seen = {.event = RECORDING_EVENT_WALL, .tid = thread->tid};
    submit_waited(account);
    account->waiting_stack = 0;
    account->moved = now;
    threads_mark_sampled(thread);

    pthread_mutex_unlock(&lock);
    blocked_stack_finding found = samples_intern_blocked(context->scope, context->writer, &seen);
    pthread_mutex_lock(&lock);

    // If it woke during the walk, its time goes to the next look.
    if (!account->is_in_line || thread->tid != seen.tid || found.state == BLOCKED_STACK_WOKE)
        return;
    if (found.state == BLOCKED_STACK_RUNNING)
        atomic_fetch_add(&account->ran, now - account->looked);
    if (found.state == BLOCKED_STACK_WAITING)
        account->waited = now - account->looked;
    account->waiting_stack = seen.stack;
    account->waiting_labels = seen.labels;
    account->cpu_time = found.cpu_time;
    account->looked = now;
}

static void look_along(const source_context *context, line *l)
{
    uint32_t worker = os_thread_id();
    const wall_account *first = NULL;
    for (size_t checks = 0, walks = 0; checks < l->max_checks && walks < l->max_walks; checks++) {
        wall_account *account = l->ends.next;
        if (account == &l->ends || account == first)
            return;
        leave_line(account);
        if (thread_of(account)->tid == worker)
            continue; // it would only ever see itself looking
        uint64_t now = samples_now();
        bool is_same = is_in_same_wait(account, now);
        line *next = is_same && now - account->moved > PARKED_AFTER ? &parked : &active;
        join_line(next, account);
        if (!first && next == l)
            first = account;
        if (!is_same) {
            find_anew(context, account, now);
            walks++;
        }
    }
}

static void look(const source_context *context)
{
    uint64_t now = samples_now();
    if (rested_by > now + MAX_REST_OWED)
        return;
    uint64_t before = os_own_cpu_time();
    pthread_mutex_lock(&lock);
    look_along(context, &active);
    look_along(context, &parked);
    pthread_mutex_unlock(&lock);
    // Naming new code may take long, once: that must not blind it for long.
    uint64_t rest = (os_own_cpu_time() - before) * REST_PER_EFFORT;
    rested_by = (rested_by > now ? rested_by : now) + (rest < 5 * PERIOD ? rest : 5 * PERIOD);
}

static void drop_stacks(line *l)
{
    for (wall_account *account = l->ends.next; account != &l->ends; account = account->next) {
        submit_waited(account);
        account->waiting_stack = 0;
        account->moved = 0; // as if it had never been looked at
        atomic_store(&account->running_stack, 0);
    }
}

// A thread that ends may submit its stack at any moment, so none is carried: all are found anew.
static void end_segment(const source_context *context)
{
    (void)context;
    is_piece_ending = true;
    pthread_mutex_lock(&lock);
    drop_stacks(&active);
    drop_stacks(&parked);
    pthread_mutex_unlock(&lock);
}

static void begin_segment(const source_context *context)
{
    (void)context;
    is_piece_ending = false;
}

static void thread_added(agent_thread *thread)
{
    pthread_mutex_lock(&lock);
    thread->wall.looked = samples_now();
    join_line(&active, &thread->wall);
    pthread_mutex_unlock(&lock);
}

// The last stretch goes where the one before it went, unless the thread is long gone.
static void close_account(wall_account *account)
{
    uint64_t rest = os_thread_exists(thread_of(account)->tid) ? samples_now() - account->looked : 0;
    account->looked += rest;
    if (account->waiting_stack)
        account->waited += rest;
    else if (account->moved)
        atomic_fetch_add(&account->ran, rest);
    else
        submit_known(account, RECORDING_STATE_NONE, rest, 0);
    submit_waited(account);
    submit_known(account, RECORDING_STATE_RUNNING, atomic_exchange(&account->ran, 0),
                 atomic_load(&account->running_stack));
}

static void thread_removed(agent_thread *thread)
{
    pthread_mutex_lock(&lock);
    if (thread->wall.is_in_line) {
        leave_line(&thread->wall);
        close_account(&thread->wall);
    }
    pthread_mutex_unlock(&lock);
}

static bool plan(const source_context *context, source_needs *needs, agent_error *error)
{
    (void)context;
    (void)needs;
    thread_place place;
    return thread_list_place(os_thread_id(), &place) != THREAD_UNSEEN ||
           agent_fail(error, "the wall event needs /proc/self/task/TID/syscall, which the program "
                             "cannot read\nrun it without setuid, file capabilities or a sandbox "
                             "that hides the file, or leave wall out");
}

static bool start(const source_context *context, agent_error *error)
{
    (void)error;
    is_piece_ending = false;
    rested_by = 0;
    active.ends.next = active.ends.previous = &active.ends;
    parked.ends.next = parked.ends.previous = &parked.ends;
    recording_write_source(context->writer,
                           &(recording_source){.event = RECORDING_EVENT_WALL, .period = PERIOD});
    return true;
}

const agent_source wall_source = {
    .event = RECORDING_EVENT_WALL,
    .plan = plan,
    .start = start,
    .look = look,
    .end_segment = end_segment,
    .begin_segment = begin_segment,
    .write = write,
    .thread_added = thread_added,
    .thread_removed = thread_removed,
};
