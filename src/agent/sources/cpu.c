// The `cpu` event: where each thread is as it uses the CPU. cpu_on_signal runs in signal handlers.
#include "agent/sources/cpu.h"

#include "agent/os.h"
#include "agent/signals.h"
#include "agent/sources/cpu_debts.h"
#include "agent/sources/wall.h"
#include "agent/thread_list.h"
#include "agent/thrown.h"

#include <errno.h>
#include <string.h>

// The kernel's tick at its usual setting, and so the most that the timer can be counted on for.
enum {
    USUAL_TIMER_LIMIT = 250
};

static recording_event event; // `wall`, if the clocks run for its sake alone
static int64_t period;
static bool with_perf;
static uint64_t next_audit;
static atomic_uint threads_without_perf, threads_without_clock;

static recording_sample sample_of(int64_t value)
{
    return (recording_sample){.event = RECORDING_EVENT_CPU,
                              .value = (uint64_t)value,
                              .count = (uint64_t)((value + period / 2) / period)};
}

static void take_sample(agent_thread *thread, const void *siginfo, const void *ucontext)
{
    cpu_signal kind;
    if (!cpu_clock_claims(&thread->cpu, &kind, siginfo, ucontext))
        return;
    int64_t now = (int64_t)os_own_cpu_time();
    int64_t value = cpu_ledger_charge(&thread->cpu.ledger, kind, now);
    if (!value)
        return;
    uint8_t role = kind == CPU_TIMER_AFTER_KERNEL ? CPU_DEBT_IN_KERNEL : CPU_DEBT_IN_USER;
    agent_sample sample = {.record = sample_of(value), .data = {&role, sizeof role}};
    size_t frames = wall_on_cpu_tick(thread, ucontext);
    if (event == RECORDING_EVENT_CPU)
        frames += samples_submit_from_signal(&sample, thread, ucontext);
    cpu_ledger_rest(&thread->cpu.ledger, now, frames);
}

void cpu_on_signal(agent_thread *thread, const void *siginfo, const void *ucontext)
{
    if (cpu_clock_enter(&thread->cpu))
        take_sample(thread, siginfo, ucontext);
    cpu_clock_leave(&thread->cpu);
}

static bool plan(const source_context *context, source_needs *needs, agent_error *error)
{
    (void)context;
    (void)error;
    needs->signal = true;
    needs->keywords |= THROWN_KEYWORD; // for signals_unblock
    return true;
}

// NULL if the perf clock can be had. Under a filter, it is tried only if the user insists.
static const char *why_not_perf(agent_clock wanted)
{
    if (wanted == AGENT_CLOCK_AUTO && cpu_clock_is_filtered())
        return "the process has a seccomp filter";
    int refusal = cpu_clock_try_perf();
    return refusal ? strerror(refusal) : NULL;
}

// `wall` measures its time itself and needs only stacks, which are not worth perf's cost at each
// switch of threads.
static agent_clock wanted_clock(const agent_options *options)
{
    bool timer_will_do = !agent_options_want(options, RECORDING_EVENT_CPU) &&
                         options->frequency <= USUAL_TIMER_LIMIT;
    return options->clock == AGENT_CLOCK_AUTO && timer_will_do ? AGENT_CLOCK_TIMER : options->clock;
}

static bool start(const source_context *context, agent_error *error)
{
    agent_clock wanted = wanted_clock(context->options);
    const char *refusal = wanted == AGENT_CLOCK_TIMER ? NULL : why_not_perf(wanted);
    if (refusal && wanted == AGENT_CLOCK_PERF)
        return agent_fail(error,
                          "perf_event_open was refused: %s\n"
                          "use the timer clock, or set kernel.perf_event_paranoid to 2",
                          refusal);
    with_perf = wanted != AGENT_CLOCK_TIMER && !refusal;
    int timer_refusal = with_perf ? 0 : cpu_clock_try_timer();
    if (timer_refusal)
        return agent_fail(error, "timer_create was refused: %s%s", strerror(timer_refusal),
                          timer_refusal == EAGAIN ? "\nraise the program's `ulimit -i`" : "");

    period = (int64_t)(OS_SECOND / context->options->frequency);
    threads_without_perf = threads_without_clock = 0;
    next_audit = 0;
    cpu_debts_forget(context);
    bool is_wanted = agent_options_want(context->options, RECORDING_EVENT_CPU);
    event = is_wanted ? RECORDING_EVENT_CPU : RECORDING_EVENT_WALL;
    if (!is_wanted)
        return true;
    recording_write_source(context->writer, &(recording_source){.event = RECORDING_EVENT_CPU,
                                                                .period = (uint64_t)period,
                                                                .how = with_perf ? "perf_event_open"
                                                                                 : "timer_create"});
    if (refusal)
        source_note(context, RECORDING_EVENT_CPU,
                    "sampled with timer_create, in place of perf_event_open: %s", refusal);
    if (!with_perf && context->options->frequency > USUAL_TIMER_LIMIT)
        source_note(context, RECORDING_EVENT_CPU,
                    "timer_create fires no faster than the kernel's tick, often %d Hz; each sample "
                    "is weighed by the time that it stands for",
                    USUAL_TIMER_LIMIT);
    return true;
}

static void thread_added(agent_thread *thread)
{
    int signal = signals_number();
    bool started = signal && cpu_clock_start(&thread->cpu, thread->tid, signal, period, with_perf);
    if ((started && with_perf == thread->cpu.ledger.has_perf) || !os_thread_exists(thread->tid))
        return;
    atomic_fetch_add(started ? &threads_without_perf : &threads_without_clock, 1);
}

// A long system call also goes without signals, but is paid for as it returns.
static void count_missed_samples(agent_thread *thread, int64_t now)
{
    cpu_ledger *ledger = &thread->cpu.ledger;
    if (cpu_ledger_is_overdue(ledger, now) && !thread_list_accepts(thread->tid, signals_number()))
        samples_count_loss(event, LOSS_SIGNAL_BLOCKED, (uint64_t)cpu_ledger_write_off(ledger, now));
}

static void thread_removed(agent_thread *thread)
{
    if (!atomic_load(&thread->cpu.running))
        return;
    cpu_clock_stop(&thread->cpu);
    int64_t now = (int64_t)os_thread_cpu_time(thread->tid);
    count_missed_samples(thread, now);
    int64_t owed = cpu_ledger_close(&thread->cpu.ledger, now);
    if (!owed || event != RECORDING_EVENT_CPU)
        return;
    uint8_t role = CPU_DEBT_LEFT_OVER;
    agent_sample sample = {.record = sample_of(owed), .data = {&role, sizeof role}};
    sample.record.tid = thread->tid;
    threads_mark_sampled(thread);
    samples_submit(&sample);
}

// Each thread puts the next audit off, so that their cost does not grow with the threads.
static void audit(agent_thread *thread, void *unused)
{
    (void)unused;
    if (atomic_load(&thread->cpu.running))
        count_missed_samples(thread, (int64_t)os_thread_cpu_time(thread->tid));
    next_audit += 2 * OS_MILLISECOND;
}

static void tick(const source_context *context)
{
    (void)context;
    if (samples_now() < next_audit)
        return;
    next_audit = samples_now() + OS_SECOND / 2;
    threads_visit(audit, NULL);
}

static void stop(const source_context *context)
{
    if (threads_without_perf)
        source_note(context, event,
                    "%u threads were sampled with timer_create, for want of descriptors",
                    atomic_load(&threads_without_perf));
    if (threads_without_clock)
        source_note(context, event,
                    "%u threads were not sampled, for want of a clock: see `ulimit -i`",
                    atomic_load(&threads_without_clock));
}

const agent_source cpu_source = {
    .event = RECORDING_EVENT_CPU,
    .plan = plan,
    .start = start,
    .tick = tick,
    .begin_piece = cpu_debts_forget,
    .stop = stop,
    .write = cpu_debts_write,
    .thread_added = thread_added,
    .thread_removed = thread_removed,
};
