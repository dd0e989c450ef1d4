// The `lock` event: who waits, and for how long. A wait is sampled as it ends, on the thread that
// waited; one that outlasts the recording is sampled then, from outside.
#include "agent/os.h"
#include "agent/sources/payload.h"
#include "agent/sources/source.h"
#include "agent/sources/thinning.h"
#include "agent/thread_list.h"

#include <string.h>

#define KEYWORD_CONTENTION UINT64_C(0x4000)
#define KEYWORD_WAIT_HANDLE UINT64_C(0x40000000000)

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
    atomic_store(&thread->wait.since, samples_now());
}

static uint32_t read_holder(cursor c)
{
    cursor_skip(&c, 1 + PAYLOAD_INSTANCE_SIZE + 2 * sizeof(uintptr_t));
    return (uint32_t)payload_u64(&c); // 0 before .NET 8
}

// Takes the thread's wait, as a sample whose value is 0 if there was none.
static agent_sample end(agent_thread *thread)
{
    uint64_t since = atomic_exchange(&thread->wait.since, 0);
    uint64_t now = samples_now();
    agent_thread *holder = threads_find(thread->wait.holder);
    if (holder)
        atomic_store(&holder->sampled, true); // so that it is named
    return (agent_sample){.record = {.event = RECORDING_EVENT_LOCK,
                                     .time = now,
                                     .tid = thread->tid,
                                     .value = since ? now - since : 0,
                                     .holder = thread->wait.holder},
                          .label = labels[atomic_load(&thread->wait.kind)]};
}

static void on_stop(agent_thread *thread)
{
    agent_sample sample = end(thread);
    uint64_t waited = sample.record.value;
    if (!waited)
        return;
    sample.record.value =
        thinning_weigh(&thinners[atomic_load(&thread->wait.kind)], waited, sample.record.time);
    if (!sample.record.value)
        return;
    sample.record.count = thinning_divide(sample.record.value, waited);
    samples_submit_here(&sample);
}

static void on_runtime_event(cameo_scope *s, uint32_t id, uint32_t version, cameo_bytes payload)
{
    (void)s;
    (void)version;
    bool is_wait =
        id == CONTENTION_START || id == CONTENTION_STOP || id == WAIT_START || id == WAIT_STOP;
    agent_thread *thread = is_wait ? threads_find(os_thread_id()) : NULL;
    if (!thread)
        return;
    // A contended lock waits on a handle of its own, which is no second wait.
    bool is_locking = thread->wait.kind == WAIT_LOCK && atomic_load(&thread->wait.since);
    cursor c = payload_open(payload);
    if (id == CONTENTION_START)
        begin(thread, WAIT_LOCK, has_holders ? read_holder(c) : 0);
    else if (id == WAIT_START && !is_locking && !is_housekeeper(thread))
        begin(thread, cursor_u8(&c) == SOURCE_MONITOR_WAIT ? WAIT_MONITOR : WAIT_HANDLE, 0);
    else if (id == (is_locking ? CONTENTION_STOP : WAIT_STOP))
        on_stop(thread);
}

static void thread_removed(agent_thread *thread)
{
    agent_sample sample = end(thread);
    if (sample.record.value && thread->tid != os_thread_id() && os_thread_exists(thread->tid))
        samples_submit_parked(&sample, thread);
}

static bool plan(const source_context *context, source_needs *needs, agent_error *error)
{
    has_holders = context->runtime_major <= LAST_WITH_HOLDERS;
    needs->keywords |= KEYWORD_CONTENTION;
    if (context->runtime_major >= FIRST_WITH_WAIT_HANDLES)
        needs->keywords |= KEYWORD_WAIT_HANDLE;
    return source_requires(context, RECORDING_EVENT_LOCK, 6, error);
}

static bool start(const source_context *context, agent_error *error)
{
    (void)error;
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
    .on_runtime_event = on_runtime_event,
    .thread_removed = thread_removed,
};
