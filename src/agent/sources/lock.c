// The `lock` event: who waits, and for how long. A wait is sampled as it ends, on the thread that
// waited. One that goes on is written in parts, with its stack read from outside, so that a
// deadlock is in each piece, and in the recording of a program that is killed.
#include "agent/os.h"
#include "agent/sources/payload.h"
#include "agent/sources/source.h"
#include "agent/sources/thinning.h"
#include "agent/thread_list.h"
#include "agent/thrown.h"

#include <string.h>

#define KEYWORD_CONTENTION UINT64_C(0x4000)
#define KEYWORD_WAIT_HANDLE UINT64_C(0x40000000000)

#define LONG_WAIT (500 * OS_MILLISECOND)
#define REST_PER_PART (3 * OS_MILLISECOND) // about a hundred times what one takes

enum {
    CONTENTION_START = 81,
    CONTENTION_STOP = 91,
    WAIT_START = 301,
    WAIT_STOP = 302,
    FIRST_WITH_WAIT_HANDLES = 9,
    LAST_WITH_HOLDERS = 10, // later ones give a managed thread id, which no call can look up
    SOURCE_MONITOR_WAIT = 1,
    RATE = 300,
    BURST = 2048,
};

typedef enum {
    WAIT_LOCK,
    WAIT_MONITOR,
    WAIT_HANDLE,
    WAIT_KIND_COUNT
} wait_kind;

static const char *const labels[WAIT_KIND_COUNT] = {"[lock]", "[Monitor.Wait]", "[wait handle]"};
static thinning thinners[WAIT_KIND_COUNT];
static bool has_holders;
static uint64_t next_review;

// These threads of .NET's wait all day for something to do, and keep nobody waiting. The OS keeps
// 15 bytes of a name.
static bool is_housekeeper(agent_thread *thread)
{
    static const char *const names[] = {".NET TP Gate", ".NET TP Wait", ".NET Timer",
                                        "Kestrel Timer", "Console logger "};
    char name[THREAD_NAME_SIZE];
    if (!thread->wait.is_known && thread_list_name(thread->tid, name, sizeof name)) {
        for (size_t i = 0; i < sizeof names / sizeof *names; i++)
            thread->wait.is_housekeeper |= strcmp(name, names[i]) == 0;
    }
    thread->wait.is_known = true;
    return thread->wait.is_housekeeper;
}

static void begin(agent_thread *thread, wait_kind kind, uint32_t holder)
{
    thread->wait.kind = (uint8_t)kind;
    thread->wait.holder = holder;
    thread->wait.is_counted = false;
    thread->wait.lock_depth = 0;
    atomic_store(&thread->wait.since, samples_now());
}

static uint32_t read_holder(cursor c)
{
    cursor_skip(&c, 1 + PAYLOAD_INSTANCE_SIZE + 2 * sizeof(uintptr_t));
    return (uint32_t)payload_u64(&c); // 0 before .NET 8
}

static agent_sample sample_of(agent_thread *thread, uint64_t since, uint64_t now)
{
    agent_thread *holder = threads_find(thread->wait.holder);
    if (holder)
        atomic_store(&holder->sampled, true); // so that it is named
    bool is_counted = atomic_load(&thread->wait.is_counted);
    return (agent_sample){.record = {.event = RECORDING_EVENT_LOCK,
                                     .time = now,
                                     .tid = thread->tid,
                                     .value = since ? now - since : 0,
                                     .state = is_counted ? RECORDING_STATE_CONTINUED : 0,
                                     .holder = thread->wait.holder},
                          .label = labels[atomic_load(&thread->wait.kind)]};
}

// Takes the thread's wait, as a sample whose value is 0 if there was none.
static agent_sample end(agent_thread *thread)
{
    uint64_t since = atomic_exchange(&thread->wait.since, 0);
    return sample_of(thread, since, samples_now());
}

static void on_stop(agent_thread *thread)
{
    agent_sample sample = end(thread);
    uint64_t waited = sample.record.value;
    if (!waited)
        return;
    thread->wait.is_counted = true;
    sample.record.value =
        thinning_weigh(&thinners[atomic_load(&thread->wait.kind)], waited, sample.record.time);
    if (!sample.record.value)
        return;
    sample.record.count = thinning_divide(sample.record.value, waited);
    samples_submit_here(&sample);
}

// A contended lock waits on a handle of its own, which is no second wait. System.Threading.Lock
// raises no ContentionStop after a time-out, so a lock's wait ends with each wait on that handle,
// and goes on with the next. The events name no handle: it is told by the depth of the stack.
static void on_wait_start(agent_thread *thread, cursor c)
{
    uintptr_t depth = (uintptr_t)__builtin_frame_address(0);
    if (thread->wait.kind == WAIT_LOCK && atomic_load(&thread->wait.since))
        thread->wait.lock_depth = depth;
    else if (depth == thread->wait.lock_depth)
        atomic_store(&thread->wait.since, samples_now());
    else if (!is_housekeeper(thread))
        begin(thread, cursor_u8(&c) == SOURCE_MONITOR_WAIT ? WAIT_MONITOR : WAIT_HANDLE, 0);
}

static void on_runtime_event(cameo_scope *s, uint32_t id, uint32_t version, cameo_bytes payload)
{
    (void)s;
    (void)version;
    // A wait that is interrupted ends with no event but its exception's.
    bool is_wait = id == CONTENTION_START || id == CONTENTION_STOP || id == WAIT_START ||
                   id == WAIT_STOP || id == THROWN_EVENT;
    agent_thread *thread = is_wait ? threads_find(os_thread_id()) : NULL;
    if (!thread)
        return;
    cursor c = payload_open(payload);
    if (id == CONTENTION_START)
        begin(thread, WAIT_LOCK, has_holders ? read_holder(c) : 0);
    else if (id == WAIT_START)
        on_wait_start(thread, c);
    else
        on_stop(thread);
    if (id == CONTENTION_STOP)
        thread->wait.lock_depth = 0;
}

static void thread_removed(agent_thread *thread)
{
    agent_sample sample = end(thread);
    if (sample.record.value && thread->tid != os_thread_id() && os_thread_exists(thread->tid))
        samples_submit_parked(&sample, thread);
}

// Writes the thread's wait so far, unless that ends meanwhile.
static void write_part(const source_context *context, agent_thread *thread)
{
    uint64_t since = atomic_load(&thread->wait.since);
    recording_sample part = {.event = RECORDING_EVENT_LOCK, .tid = thread->tid};
    if (!since ||
        samples_intern_parked(context->scope, context->writer, &part).state != PARKED_WAITING)
        return;
    agent_sample sample = sample_of(thread, since, samples_now());
    if (!atomic_compare_exchange_strong(&thread->wait.since, &since, sample.record.time))
        return;
    thread->wait.is_counted = true;
    threads_mark_sampled(thread);
    sample.record.stack = part.stack;
    sample.record.label = recording_intern_label(context->writer, sample.label);
    recording_write_sample(context->writer, &sample.record);
}

typedef struct {
    uint64_t begun_by;
    size_t count;
    agent_thread *threads[THREADS_MAX];
} waiters;

static void list_if_waiting(agent_thread *thread, void *context)
{
    waiters *list = context;
    uint64_t since = atomic_load(&thread->wait.since);
    if (since && since <= list->begun_by)
        list->threads[list->count++] = thread;
}

// They are listed first, since new threads would wait for the registry's lock.
static size_t write_parts(const source_context *context, uint64_t begun_by)
{
    static waiters list;
    list.begun_by = begun_by;
    list.count = 0;
    threads_visit(list_if_waiting, &list);
    for (size_t i = 0; i < list.count; i++)
        write_part(context, list.threads[i]);
    return list.count;
}

static void tick(const source_context *context)
{
    uint64_t now = samples_now();
    if (now < next_review)
        return;
    uint64_t rest = write_parts(context, now - LONG_WAIT) * REST_PER_PART;
    next_review = samples_now() + (rest > LONG_WAIT ? rest : LONG_WAIT);
}

static void count_again(agent_thread *thread, void *unused)
{
    (void)unused;
    thread->wait.is_counted = false;
}

static void end_piece(const source_context *context)
{
    write_parts(context, samples_now());
    threads_visit(count_again, NULL);
}

static bool plan(const source_context *context, source_needs *needs, agent_error *error)
{
    has_holders = context->runtime_major <= LAST_WITH_HOLDERS;
    needs->keywords |= KEYWORD_CONTENTION | THROWN_KEYWORD;
    if (context->runtime_major >= FIRST_WITH_WAIT_HANDLES)
        needs->keywords |= KEYWORD_WAIT_HANDLE;
    return source_requires(context, RECORDING_EVENT_LOCK, 6, error);
}

static bool start(const source_context *context, agent_error *error)
{
    (void)error;
    next_review = LONG_WAIT;
    for (size_t i = 0; i < WAIT_KIND_COUNT; i++)
        thinners[i] = (thinning){.rate = RATE, .burst = BURST, .unit = 10 * OS_MICROSECOND};
    recording_write_source(context->writer, &(recording_source){.event = RECORDING_EVENT_LOCK});
    if (context->runtime_major < FIRST_WITH_WAIT_HANDLES)
        source_note(context, RECORDING_EVENT_LOCK,
                    "waits on tasks, semaphores and wait handles need .NET 9 or later; "
                    "the wall event shows them on any");
    return true;
}

const agent_source lock_source = {
    .event = RECORDING_EVENT_LOCK,
    .plan = plan,
    .start = start,
    .tick = tick,
    .end_piece = end_piece,
    .on_runtime_event = on_runtime_event,
    .thread_removed = thread_removed,
};
