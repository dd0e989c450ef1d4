// The `cpu` event: where each thread is as it uses the CPU. cpu_on_signal runs in signal handlers.
#include "agent/sources/cpu.h"

#include "agent/base/os.h"
#include "agent/eventpipe/thrown.h"
#include "agent/sampling/signals.h"
#include "agent/sources/cpu_attribution.h"
#include "agent/sources/cpu_clock_policy.h"
#include "agent/sources/wall.h"

#include <string.h>

typedef struct {
    bool wants_cpu, wants_wall;
} cpu_state;

static cpu_state *state;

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
    agent_sample sample = {.record = cpu_attribution_sample(accounting, value),
                           .data = {(const uint8_t *)&attribution, sizeof attribution}};
    if (state->wants_wall)
        wall_on_cpu_tick(thread, ucontext);
    if (state->wants_cpu)
        samples_submit_from_signal(&sample, thread, ucontext);
    cpu_accounting_throttle(accounting, now, (int64_t)os_own_cpu_time() - now);
}

// The worker then starts the clocks again, with the signal that is safe now.
static void pause_if_unsafe(agent_thread *thread)
{
    if (thread->cpu.signal != signals_choose(thread))
        cpu_clock_pause(&thread->cpu);
    threads_flag(thread);
}

void cpu_on_signal(agent_thread *thread, bool is_refused, const void *siginfo, const void *ucontext)
{
    if (!cpu_clock_enter(&thread->cpu))
        return;
    cpu_signal kind;
    if (cpu_clock_identify_signal(&thread->cpu, &kind, siginfo, ucontext) && !is_refused)
        take_sample(thread, kind, ucontext);
    pause_if_unsafe(thread);
    cpu_clock_leave(&thread->cpu);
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

static bool start(const source_context *context, agent_error *error)
{
    state = arena_alloc(sizeof *state);
    if (!state)
        return agent_fail(error, ARENA_NO_MEMORY);
    state->wants_cpu = agent_options_want(context->options, RECORDING_EVENT_CPU);
    state->wants_wall = agent_options_want(context->options, RECORDING_EVENT_WALL);
    cpu_attribution_reset(context);
    return cpu_clock_policy_start(context, error);
}

const agent_source cpu_source = {
    .event = RECORDING_EVENT_CPU,
    .also_serves = RECORDING_EVENT_WALL,
    .needs.signal = true,
    .needs.sessions.keywords = THROWN_KEYWORD, // to learn which threads fault
    .start = start,
    .tick = cpu_clock_policy_tick,
    .begin_segment = cpu_attribution_reset,
    .stop = cpu_clock_policy_stop,
    .write = cpu_attribution_write,
    .on_runtime_event = on_runtime_event,
    .thread_added = cpu_clock_policy_add,
    .thread_removed = cpu_clock_policy_remove,
};
