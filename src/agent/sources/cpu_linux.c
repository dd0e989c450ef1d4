// The `cpu` event: where each thread is as it uses the CPU. Each sample begins in
// on_sampling_signal. A test proves that this handler can reach nothing that locks or allocates, so
// it and all below it must make direct calls only.
#include "agent/base/gate.h"
#include "agent/base/os.h"
#include "agent/base/payload.h"
#include "agent/sampling/alternate_stack.h"
#include "agent/sampling/signals.h"
#include "agent/sources/cpu_attribution.h"
#include "agent/sources/cpu_clock_policy.h"
#include "agent/sources/wall.h"
#include "agent/unwind/cpu.h"
#include "agent/unwind/memory.h"

#include <errno.h>
#include <string.h>
#include <ucontext.h>

enum {
    // Far more than a signal's frame, so that a growing stack is seen before it matters.
    MIN_STACK_ROOM = 32 * 1024,
};

typedef struct {
    bool wants_cpu, wants_wall;
} cpu_source_state;

static cpu_source_state *state;

// One walk serves both events.
typedef struct {
    cpu_attribution attribution; // first, since a sample that is no tick's has only this
    wall_tick wall;
} tick_data;

static void take_sample(agent_thread *thread, cpu_signal kind, const void *ucontext)
{
    cpu_accounting *accounting = &thread->cpu.accounting;
    thread->usage.timer_signals += kind != CPU_PERF_TICK;
    int64_t now = (int64_t)os_own_cpu_time();
    int64_t value = cpu_accounting_charge(accounting, kind, now);
    if (!value)
        return;

    cpu_attribution attribution = {.kind = kind == CPU_TIMER_AFTER_KERNEL ? CPU_TIME_KERNEL
                                                                          : CPU_TIME_USER};
    if (value > 2 * cpu_accounting_timer_period(accounting))
        attribution = cpu_attribution_spread(accounting, attribution.kind, value,
                                             thread->usage.last_attributed);
    tick_data data = {attribution,
                      state->wants_wall ? wall_on_cpu_tick(thread, value) : (wall_tick){0}};
    agent_sample sample = {.record = cpu_attribution_sample(accounting, value),
                           .data = {(const uint8_t *)&data, sizeof data},
                           .serves = (state->wants_cpu ? 1u << RECORDING_EVENT_CPU : 0) |
                                     (data.wall.running ? 1u << RECORDING_EVENT_WALL : 0)};
    if (sample.serves)
        samples_submit_from_signal(&sample, thread, ucontext);
    cpu_accounting_throttle(accounting, now, (int64_t)os_own_cpu_time() - now);
}

static void write_tick(const source_context *context, const recording_sample *sample,
                       cameo_bytes bytes)
{
    if (bytes.size == sizeof(tick_data) && state->wants_wall)
        wall_write_tick(context, sample, ((const tick_data *)(const void *)bytes.data)->wall);
    if (state->wants_cpu)
        cpu_attribution_write(context, sample, bytes);
}

// The worker then starts the clocks again, with the signal that is safe now.
static void pause_if_unsafe(agent_thread *thread)
{
    if (thread->cpu.signal != signals_choose(thread))
        cpu_clock_pause(&thread->cpu);
    threads_flag(thread);
}

// Notes a thread that is short of stack, and gives it an alternate one if it has none.
static void check_stack(agent_thread *thread, ucontext_t *context)
{
    if (!thread->has_enlarged_stack)
        alternate_stack_enlarge();
    thread->has_enlarged_stack = true;

    cpu_state registers = {0};
    cpu_from_context(&registers, context);
    uintptr_t sp = cpu_sp(&registers);
    bool is_on_alternate = sp - (uintptr_t)context->uc_stack.ss_sp < context->uc_stack.ss_size;
    if (thread->is_short_of_stack || is_on_alternate ||
        memory_stack_has_room(&thread->bounds, sp, MIN_STACK_ROOM))
        return;
    thread->is_short_of_stack = true;
    if (context->uc_stack.ss_size == 0) // sigreturn installs the one that the context names
        alternate_stack_provide(thread->tid, &context->uc_stack);
}

// Takes a sample if the signal came from one of the thread's clocks, unless it refuses signals.
static void handle_signal(agent_thread *thread, const siginfo_t *info, ucontext_t *context)
{
    check_stack(thread, context);
    uint64_t blocked;
    memcpy(&blocked, &context->uc_sigmask, sizeof blocked);
    bool is_refused = signals_are_refused(thread, blocked);
    if (!cpu_clock_enter(&thread->cpu))
        return;
    cpu_signal kind;
    if (cpu_clock_identify_signal(&thread->cpu, &kind, info, context) && !is_refused)
        take_sample(thread, kind, context);
    pause_if_unsafe(thread);
    cpu_clock_leave(&thread->cpu);
}

static void on_sampling_signal(int number, siginfo_t *info, void *ucontext)
{
    (void)number;
    if (!gate_enter())
        return;
    int saved_errno = errno;
    agent_thread *thread = threads_find(os_thread_id());
    if (thread)
        handle_signal(thread, info, ucontext);
    errno = saved_errno;
    gate_leave();
}

static void on_runtime_event(cameo_scope *s, const cameo_event *event)
{
    (void)s;
    static const uint16_t fault[] = u"System.NullReferenceException";
    clr_exception thrown;
    if (!clr_read_exception(event, &thrown) ||
        !bytes_equal(thrown.exception_type, (byte_range){(const uint8_t *)fault, sizeof fault - 2}))
        return;
    agent_thread *thread = threads_find(os_thread_id());
    if (!thread || thread->has_faulted)
        return;
    thread->is_managed = true;
    thread->has_faulted = true;
    if (cpu_clock_enter(&thread->cpu)) {
        pause_if_unsafe(thread);
        cpu_clock_leave(&thread->cpu);
    }
}

static bool acquire(const source_context *context, agent_error *error)
{
    if (!signals_start(on_sampling_signal, context->attached))
        return agent_fail(error, "the sampling signal's handler was refused: %s", strerror(errno));
    return cpu_clock_policy_start(context, error);
}

static void start(const source_context *context, void *memory)
{
    state = memory;
    state->wants_cpu = agent_options_want(context->options, RECORDING_EVENT_CPU);
    state->wants_wall = agent_options_want(context->options, RECORDING_EVENT_WALL);
    cpu_attribution_reset(context);
}

const agent_source cpu_source = {
    .also_serves = RECORDING_EVENT_WALL,
    .sessions.keywords = THROWN_KEYWORD, // to learn which threads fault
    .state_size = sizeof *state,
    .acquire = acquire,
    .start = start,
    .tick = cpu_clock_policy_tick,
    .begin_segment = cpu_attribution_reset,
    .stop = cpu_clock_policy_stop,
    .write = write_tick,
    .on_runtime_event = on_runtime_event,
    .thread_added = cpu_clock_policy_add,
    .thread_removed = cpu_clock_policy_remove,
};
