// The agent's threaded core with no runtime: threads come and go, look each other up and submit
// samples, from signal handlers too, while a worker scans, polls and drains.
#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/base/signal_numbers.h"
#include "agent/code/code_map.h"
#include "agent/sampling/sample_writing.h"
#include "agent/sampling/signals.h"
#include "agent/sources/sources.h"
#include "together.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    BRIEF_THREADS = 40,
    SAMPLES_EACH = 20,
};

static _Atomic uint32_t newest_tid;
static atomic_uint finished, wrong_lookups;
static size_t drained[RECORDING_EVENT_COUNT];

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer must deliver signals itself, so these stand in for signals_linux.c.
bool signals_start(signal_handler *handler, bool attached)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_RESTART};
    return sigaction(SIGNAL_MASKED_IN_FAULTS, &action, NULL) == 0;
}

bool signals_recheck(void)
{
    return false;
}

void signals_stop(void)
{
}

void signals_prepare_thread(void)
{
}

int signals_choose(const agent_thread *thread)
{
    return SIGNAL_MASKED_IN_FAULTS;
}

bool signals_are_refused(const agent_thread *thread, uint64_t blocked)
{
    return false;
}
#endif

// Waits for a lock that another thread holds, which may be gone by the end of the wait.
static void contend(cameo_scope *s, uint32_t holder)
{
    uint8_t payload[3 + 3 * sizeof(uint64_t)] = {0};
    for (size_t i = 0; i < sizeof holder; i++)
        payload[sizeof payload - sizeof(uint64_t) + i] = (uint8_t)(holder >> 8 * i);
    SOURCES_CALL(on_runtime_event, s,
                 &(cameo_event){.id = CLR_CONTENTION_START,
                                .version = 2,
                                .payload = {payload, sizeof payload}});
    os_sleep(20 * OS_MICROSECOND);
    SOURCES_CALL(on_runtime_event, s,
                 &(cameo_event){.id = CLR_CONTENTION_STOP, .version = 1, .payload = {payload, 0}});
}

static void *live_briefly(void *unused)
{
    uint32_t tid = os_thread_id();
    uint32_t other = atomic_exchange_explicit(&newest_tid, tid, memory_order_relaxed);
    if (!gate_enter())
        return unused;
    cameo_scope s;
    cameo_scope_open(&s);
    threads_add_current();
    threads_rename(other, "renamed");
    for (int i = 0; i < SAMPLES_EACH; i++) {
        const agent_thread *own = threads_find(tid);
        atomic_fetch_add_explicit(&wrong_lookups, !own || own->tid != tid, memory_order_relaxed);
        samples_submit(&(agent_sample){.record.event = RECORDING_EVENT_EXCEPTION, .leaf = "a"});
        contend(&s, other);
    }
    for (uint64_t end = os_own_cpu_time() + OS_MILLISECOND; os_own_cpu_time() < end;)
        continue;
    cameo_scope_close(&s);
    gate_leave();
    return unused;
}

static void *make_threads(void *unused)
{
    for (int i = 0; i < BRIEF_THREADS; i++) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, live_briefly, NULL) == 0)
            pthread_join(thread, NULL);
    }
    finished++;
    return unused;
}

static void count_and_write(void *context, const recording_sample *record, cameo_bytes data)
{
    drained[record->event]++;
    if (record->event != RECORDING_EVENT_EXCEPTION)
        sources_write(context, record, data);
}

static void start(source_context *context)
{
    agent_error error;
    assert_true(sources_plan(context, &(uint32_t){0}, &(uint32_t){0}, &(session_needs){0}, &error));
    assert_true(samples_start());
    assert_true(threads_start((thread_hooks){sources_thread_added, sources_thread_removed}));
    assert_true(code_map_start());
    assert_true(sources_start(context, &error));
    gate_open();
}

static void stop(source_context *context)
{
    gate_close();
    assert_true(gate_wait_until_empty(60 * OS_SECOND));
    threads_stop(context->writer);
    signals_stop();
    samples_drain(context->scope, context->writer, count_and_write, context);
    SOURCES_CALL(stop, context);
    code_map_stop();
    arena_free_all();
}

static void every_sample_arrives_while_threads_come_and_go(void **state)
{
    static const char settings[] = "CAMEO_EVENTS=cpu,wall,lock\0CAMEO_FREQUENCY=2000\0";
    agent_options options;
    agent_error error;
    assert_true(
        agent_options_read(&(agent_settings){true, settings, sizeof settings}, &options, &error));
    cameo_scope s;
    cameo_scope_open(&s);
    int output = open("/dev/null", O_WRONLY | O_CLOEXEC);
    source_context context = {.scope = &s,
                              .writer = recording_writer_open(output),
                              .options = &options,
                              .runtime_major = 10};
    start(&context);

    together all = together_start(make_threads, NULL);
    for (unsigned tick = 0; finished < TOGETHER; tick++) {
        threads_scan(context.writer, tick % 2);
        SOURCES_CALL(poll, &context);
        code_map_refresh();
        samples_drain(&s, context.writer, count_and_write, &context);
        samples_write_losses(context.writer);
        SOURCES_CALL(tick, &context);
        if (tick % 16 == 8) {
            SOURCES_CALL(end_segment, &context);
            SOURCES_CALL(begin_segment, &context);
        }
        os_sleep(OS_MILLISECOND);
    }
    together_join(all);
    stop(&context);

    assert_int_equal(recording_writer_close(context.writer), 0);
    close(output);
    cameo_scope_close(&s);
    assert_int_equal(wrong_lookups, 0);
    assert_int_equal(drained[RECORDING_EVENT_EXCEPTION], TOGETHER * BRIEF_THREADS * SAMPLES_EACH);
    assert_true(drained[RECORDING_EVENT_CPU] > 0);
    assert_true(drained[RECORDING_EVENT_WALL] > 0);
    assert_true(drained[RECORDING_EVENT_LOCK] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_arrives_while_threads_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
