// Goes over the threads in rounds, until each has been caught waiting or has answered a signal.
//
// Threads are read at different moments, so their waits could form a cycle that never existed. So
// those that both wait and are waited for are read again, and then confirmed if their CPU time is
// what it was before the first reading: none of them ran while any was read again.
#include "agent/stacks/all_threads.h"

#include "agent/async/logical_stack.h"
#include "agent/base/os.h"
#include "agent/heap/epoch.h"
#include "agent/requests/request_labels.h"
#include "agent/sampling/arena.h"
#include "agent/stacks/facts.h"
#include "agent/stacks/pauses.h"
#include "agent/stacks/running_threads.h"
#include "agent/stacks/runtime_threads.h"
#include "agent/stacks/task_waiters.h"
#include "agent/stacks/thread_wait.h"
#include "util/hash_map.h"

#include <string.h>

#define MAX_ROUNDS_TIME (300 * OS_MILLISECOND) // after the first round, or the last first stack
// A thread that was running is not taken at once in its next wait, or busy ones would seem blocked.
#define ANSWER_TIME (50 * OS_MILLISECOND)
#define MAX_TIME (2 * OS_SECOND)

enum {
    MAX_THREADS = 1 << 16,
    MAX_STACKS = 4, // of one thread, each of which may be better than the last
    THREADS_PER_FLUSH = 64,
    OS_NAME_LENGTH = 15,
    NAME_SIZE = 200,
};

typedef struct {
    uint32_t tid, holder;
    uint64_t cpu_time; // before its wait was read; 0 if it was running
    uint64_t asked;    // when `request` was made
    stack_request *request;
    const char *refusal;
    uint8_t stacks; // written
    bool is_done, is_awaited, waits_for_thread, needs_confirming;
} dump_thread;

typedef struct {
    cameo_scope *scope;
    recording_writer *writer;
    bool is_confirming, lacks_threads;
    uint64_t last_progress;
    size_t count, written;
    thread_stack waiting;
    recording_frame frames[LOGICAL_STACK_MAX_FRAMES];
    dump_thread threads[MAX_THREADS];
} dump_state;

static dump_state *state;

// The worker would seem to wait, in its reading of /proc, and yet never be caught at rest.
static void add_thread(uint32_t tid)
{
    if (tid == os_thread_id())
        return;
    state->lacks_threads |= state->count == MAX_THREADS;
    if (!state->lacks_threads)
        state->threads[state->count++] = (dump_thread){.tid = tid};
}

// Returns false for a thread of cameo's own.
static bool write_name(uint32_t tid, uintptr_t record)
{
    char name[NAME_SIZE] = "";
    thread_list_name(tid, name, sizeof name);
    if (!record && stacks_is_agent_thread(name))
        return false;
    uint32_t epoch = heap_epoch();
    char whole[NAME_SIZE] = "";
    if (strlen(name) == OS_NAME_LENGTH)
        runtime_threads_read_name(state->scope, record, whole, sizeof whole);
    recording_write(state->writer,
                    &(recording_thread){tid, *whole && heap_epoch_holds(epoch) ? whole : name});
    return true;
}

static void add_wait(facts *f, const found_wait *wait, bool has_timeout)
{
    facts_add_text(f, STACKS_WAIT, stacks_wait_name(wait->kind));
    facts_add_text(f, STACKS_TYPE, wait->type);
    facts_add_number(f, STACKS_LOCK, wait->lock);
    facts_add_number(f, STACKS_TIMEOUT, has_timeout);
    facts_add_number(f, STACKS_HOLDER, wait->holder);
    facts_add_number(f, STACKS_EXITED, wait->holder_has_exited);
    facts_add_number(f, STACKS_READERS, wait->readers);
}

// `cpu_time` is 0 for a running thread. What was read from the heap is dropped if objects moved.
// False if a new stack would be better, as also when naming a frame has made it a known anchor.
static bool write_stack(dump_thread *t, const thread_stack *stack, uint64_t cpu_time)
{
    cameo_scope *s = state->scope;
    stack_view view = thread_stack_view(stack);
    const sample_context *context = &stack->walked.context;
    uintptr_t record = runtime_threads_record(&view);
    bool is_cooperative = runtime_threads_is_cooperative(record);
    found_wait wait = cpu_time ? thread_wait_find(s, stack, record) : (found_wait){0};
    if (cpu_time && os_thread_cpu_time(t->tid) != cpu_time)
        return false;
    if (!t->stacks && !write_name(t->tid, record))
        return true;
    size_t labels_version = request_labels_version();
    logical_stack logical = logical_stack_intern(s, state->writer, view.frames, view.count,
                                                 context->running, &context->chain, state->frames);
    task_waiters waiters = task_waiters_find(s, stack, !logical.is_refuted);
    bool is_whole = !stack->walk.has_managed || heap_epoch_holds(stack->epoch);
    if (!is_whole && wait.kind != STACKS_WAIT_MONITOR)
        wait = (found_wait){.kind = wait.kind};
    if (!is_whole || (cpu_time && os_thread_cpu_time(t->tid) != cpu_time))
        waiters.count = 0;

    facts f = {0};
    facts_add_text(&f, STACKS_STATE, cpu_time ? STACKS_WAITING : STACKS_RUNNING);
    facts_add_number(&f, STACKS_COOPERATIVE, is_cooperative);
    facts_add_route(&f, logical.is_refuted ? "" : context->labels);
    add_wait(&f, &wait, stack->position.has_timeout);
    for (size_t i = 0; i < waiters.count; i++)
        facts_add_number(&f, STACKS_AWAITED_BY, waiters.monitors[i]);
    facts_write(state->writer, &f,
                (recording_sample){RECORDING_EVENT_CPU, .tid = t->tid, .stack = logical.stack});
    if (!t->stacks++)
        state->last_progress = os_monotonic_time();
    t->cpu_time = cpu_time;
    t->holder = wait.holder;
    t->is_awaited = waiters.count > 0;
    t->waits_for_thread = wait.holder || wait.kind == STACKS_WAIT_TASK;
    t->needs_confirming = wait.holder_has_exited;
    if (++state->written % THREADS_PER_FLUSH == 0) // in case a later call never returns
        recording_writer_flush(state->writer);
    return is_whole && labels_version == request_labels_version();
}

static void release_request(dump_thread *t)
{
    if (t->request)
        running_threads_release(t->request);
    t->request = NULL;
}

// Returns whether the thread needs no further round.
static bool try_thread(dump_thread *t)
{
    thread_stack *stack = t->request ? running_threads_answer(t->request) : NULL;
    if (stack) {
        release_request(t);
        bool is_exact = thread_stack_complete(state->scope, stack);
        return write_stack(t, stack, 0) && is_exact;
    }
    if (t->request && os_monotonic_time() - t->asked < ANSWER_TIME)
        return false;
    uint64_t cpu_time = os_thread_cpu_time(t->tid);
    if (!os_thread_exists(t->tid) || (state->is_confirming && cpu_time != t->cpu_time))
        return true;
    thread_position position;
    if (thread_list_position(t->tid, &position) == THREAD_WAITING) {
        state->waiting.tid = t->tid;
        return thread_stack_walk_waiting(state->scope, &state->waiting, position, cpu_time) &&
               write_stack(t, &state->waiting, cpu_time);
    }
    if (!t->request && !state->is_confirming) {
        t->request = running_threads_ask(t->tid, runtime_threads_has(t->tid), &t->refusal);
        t->asked = os_monotonic_time();
    }
    return false;
}

// Returns how many threads are left. While objects move, a stack would be no better than the last.
static size_t run_round(bool (*must_stop)(void))
{
    size_t left = 0;
    for (dump_thread *t = state->threads; t < state->threads + state->count; t++) {
        if (t->is_done)
            continue;
        if ((t - state->threads) % THREADS_PER_FLUSH == 0 && must_stop())
            break;
        cameo_mark mark = cameo_scope_mark(state->scope);
        if (!t->stacks || heap_epoch() % 2 == 0)
            t->is_done = try_thread(t) || (t->stacks >= MAX_STACKS && !state->is_confirming);
        cameo_scope_reset(state->scope, mark);
        if (t->is_done)
            release_request(t);
        left += !t->is_done;
    }
    return left;
}

static void run_rounds(bool (*must_stop)(void))
{
    uint64_t start = state->last_progress = os_monotonic_time();
    while (run_round(must_stop) && !must_stop()) {
        uint64_t now = os_monotonic_time();
        if (now - state->last_progress > MAX_ROUNDS_TIME || now - start > MAX_TIME)
            return;
        os_sleep(OS_MILLISECOND);
    }
}

static void write_without_stack(const dump_thread *t)
{
    bool is_hidden = thread_list_position(t->tid, &(thread_position){0}) == THREAD_UNKNOWN;
    if (!os_thread_exists(t->tid) || !write_name(t->tid, runtime_threads_has(t->tid)))
        return;
    state->lacks_threads |= is_hidden;
    if (is_hidden)
        return;
    facts f = {0};
    facts_add_text(&f, STACKS_STATE, STACKS_RUNNING);
    facts_write(state->writer, &f, (recording_sample){RECORDING_EVENT_CPU, .tid = t->tid});
    const char *note = t->refusal ? t->refusal
                                  : "a thread that is ready to run has no stack if it got no core "
                                    "in time, or stayed in the kernel";
    recording_write(state->writer, &(recording_note){.text = note});
}

static void confirm(bool (*must_stop)(void))
{
    dump_thread *end = state->threads + state->count;
    hash_map holders = {0}, chosen = {0};
    for (dump_thread *t = state->threads; t < end; t++)
        hash_map_set(&holders, t->holder, true);
    for (dump_thread *t = state->threads; t < end; t++) {
        bool is_waited_for = t->is_awaited || hash_map_get(&holders, t->tid);
        t->is_done = !(t->needs_confirming || (t->waits_for_thread && is_waited_for)) ||
                     !hash_map_set(&chosen, t->tid, true);
    }
    state->is_confirming = true;
    run_rounds(must_stop);
    for (dump_thread *t = state->threads; t < end; t++) {
        if (t->is_done && hash_map_get(&chosen, t->tid) &&
            os_thread_cpu_time(t->tid) == t->cpu_time)
            facts_write(state->writer, &(facts){0},
                        (recording_sample){RECORDING_EVENT_LOCK, .tid = t->tid});
    }
    hash_map_clear(&holders);
    hash_map_clear(&chosen);
}

bool all_threads_write(cameo_scope *s, recording_writer *writer, bool (*must_stop)(void))
{
    if (!(state = arena_alloc(sizeof *state)))
        return false;
    state->scope = s;
    state->writer = writer;
    thread_list_visit(add_thread);
    run_rounds(must_stop);
    running_threads_stop();
    if (must_stop())
        return true;
    for (dump_thread *t = state->threads; t < state->threads + state->count; t++) {
        t->request = NULL;
        if (!t->stacks && !t->is_done)
            write_without_stack(t);
    }
    confirm(must_stop);
    facts_write_number(writer, STACKS_ALL_THREADS, !state->lacks_threads && !must_stop());
    return true;
}
