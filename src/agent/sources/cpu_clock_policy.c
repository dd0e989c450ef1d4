// Adds and drops threads' clocks by the rules in the header, and counts the time that no clock
// sampled. Each change is made under the registry's lock.
#include "agent/sources/cpu_clock_policy.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"
#include "agent/base/seccomp.h"
#include "agent/host/lifecycle.h"
#include "agent/sampling/signals.h"
#include "agent/sources/cpu_attribution.h"
#include "agent/sources/cpu_clock_config.h"

enum {
    MAX_REQUESTS = 16,    // in one tick
    TIMERLESS_FACTOR = 4, // so many times more perf clocks, for threads that have no timer
};

// Threads that were sampled or have the perf clock are updated at each tick. To find the rest that
// have run takes a system call each, so each thread delays that full scan by this much.
#define SCAN_DELAY_PER_THREAD (500 * OS_MICROSECOND)
#define IDLE_AFTER (100 * OS_MILLISECOND)
#define DELAY_AFTER_REFUSAL OS_SECOND

// For a perf clock that a seccomp filter keeps the agent from opening: the command opens it.
typedef struct {
    uint32_t tid;
    int signal, fd;
} perf_request;

typedef struct {
    cpu_clock_config config;
    perf_request requests[MAX_REQUESTS], *current_request;
    size_t request_count;
    uint64_t next_scan, next_request;
    unsigned threads_without_perf;
    bool was_short_of_timers, was_blocked_by_seccomp;
} policy_state;

static policy_state *state;

bool cpu_clock_policy_start(const source_context *context, agent_error *error)
{
    state = arena_alloc(sizeof *state);
    if (!state)
        return agent_fail(error, ARENA_NO_MEMORY);
    return cpu_clock_config_probe(context, &state->config, error);
}

// Whether the calling thread may make the clocks' system calls. A user who chooses the timer
// accepts its calls.
static bool may_call(thread_status *own)
{
    return seccomp_check(own) != SECCOMP_FILTER_ADDED || state->config.clock == AGENT_CLOCK_TIMER;
}

static bool has_clock(const agent_thread *thread)
{
    return thread->cpu.has_timer || thread->cpu.accounting.has_perf;
}

// Time with no stack of its own is spread across the thread's last period of activity.
static void submit_kernel_time(agent_thread *thread, int64_t value)
{
    if (!value || state->config.event != RECORDING_EVENT_CPU)
        return;
    const cpu_accounting *accounting = &thread->cpu.accounting;
    const cpu_usage *usage = &thread->usage;
    cpu_attribution attribution =
        thread->cpu.has_timer
            ? cpu_attribution_spread(accounting, CPU_TIME_UNATTRIBUTED, value, usage->active_since)
            : cpu_attribution_spread(accounting, CPU_TIME_NO_TIMER, value, usage->last_attributed);
    agent_sample sample = {.record = cpu_attribution_sample(accounting, value),
                           .data = {(const uint8_t *)&attribution, sizeof attribution}};
    sample.record.tid = thread->tid;
    sample.record.time = usage->last_active;
    threads_mark_sampled(thread);
    samples_submit(&sample);
}

static void drop_perf(agent_thread *thread)
{
    submit_kernel_time(thread, cpu_clock_drop_perf(&thread->cpu, thread->usage.seen));
}

// Under a filter that forbids a new timer, the old one is kept unless it must go.
static void drop_clocks(agent_thread *thread, bool is_final)
{
    drop_perf(thread);
    if (thread->cpu.has_timer) {
        bool allowed = may_call(&(thread_status){0});
        if (allowed || is_final)
            cpu_clock_drop_timer(&thread->cpu, allowed);
    }
    thread->cpu.is_paused = false;
}

static bool has_room_for_perf(const agent_thread *thread, bool will_have_timer)
{
    if (state->config.clock != AGENT_CLOCK_AUTO)
        return state->config.clock == AGENT_CLOCK_PERF;
    unsigned limit = !will_have_timer             ? state->config.max_perf * TIMERLESS_FACTOR + 1
                     : thread->usage.avoids_ticks ? state->config.max_perf
                                                  : state->config.max_perf * 3 / 4;
    return cpu_clock_perf_count() < limit;
}

static bool is_better_with_perf(const agent_thread *thread)
{
    const cpu_usage *usage = &thread->usage;
    return state->config.clock == AGENT_CLOCK_PERF || usage->avoids_ticks ||
           (state->config.has_own_perf && (state->config.is_fast || !usage->switches_often));
}

// Returns whether the thread needs a perf clock that only the command can open.
static bool add_clocks(agent_thread *thread)
{
    cpu_clock *clock = &thread->cpu;
    thread_status own;
    bool allowed = may_call(&own);
    // Each timer holds a place in the queue of signals, which all the user's processes share.
    bool has_room = !own.queue_limit || own.queued < own.queue_limit / 2;
    bool adds_timer = !clock->has_timer && state->config.has_timers && allowed && has_room;
    bool will_have_timer = clock->has_timer || adds_timer;
    bool adds_perf = !clock->accounting.has_perf &&
                     (!will_have_timer || is_better_with_perf(thread)) &&
                     has_room_for_perf(thread, will_have_timer);
    bool is_own = allowed && state->config.has_own_perf;

    if (!has_clock(thread))
        clock->signal = signals_choose(thread);
    if (adds_perf && is_own)
        cpu_clock_add_perf(clock, thread->tid);
    if (adds_timer)
        cpu_clock_add_timer(clock, thread->tid);
    state->was_blocked_by_seccomp |= !allowed && !has_clock(thread);
    state->was_short_of_timers |= !has_room && !has_clock(thread);
    return adds_perf && !is_own;
}

// Updates `refuses_signals`. False if the thread is gone.
static bool read_status(agent_thread *thread, uint64_t *switches)
{
    thread_status status = {.switches = thread->usage.switches};
    thread_status_read(thread->tid, &status);
    thread->usage.refuses_signals = signals_are_refused(thread, status.blocked);
    *switches = status.switches;
    return os_thread_exists(thread->tid);
}

void cpu_clock_policy_add(agent_thread *thread)
{
    int64_t now = (int64_t)os_thread_cpu_time(thread->tid);
    cpu_usage *usage = &thread->usage;
    cpu_usage_start(usage, samples_now(), now);
    cpu_clock_open(&thread->cpu, state->config.period, now);
    // A new managed thread needs no status file: it has hardly switched, and its mask does not
    // count.
    bool is_new = thread->is_managed && now < (int64_t)OS_MILLISECOND;
    if (!is_new && !read_status(thread, &usage->switches))
        return;
    if (!usage->refuses_signals)
        add_clocks(thread);
    if (state->config.clock == AGENT_CLOCK_PERF && thread->cpu.has_timer &&
        !thread->cpu.accounting.has_perf)
        state->threads_without_perf++;
    threads_flag(thread);
}

// A thread also has every signal blocked for a moment, such as in our handler; and a long system
// call goes without signals, but its time is charged as it returns. True if it really refuses them.
static bool count_losses(agent_thread *thread)
{
    cpu_accounting *accounting = &thread->cpu.accounting;
    cpu_usage *usage = &thread->usage;
    bool is_overdue = cpu_accounting_is_overdue(accounting, usage->seen);
    if (is_overdue)
        read_status(thread, &(uint64_t){0});
    bool refuses = is_overdue && usage->refuses_signals;
    if (refuses || (!has_clock(thread) && !usage->refuses_signals))
        samples_count_loss(state->config.event,
                           refuses && signals_choose(thread) ? LOSS_SIGNAL_BLOCKED : LOSS_NO_CLOCK,
                           (uint64_t)cpu_accounting_discard(accounting, usage->seen));
    return refuses;
}

void cpu_clock_policy_remove(agent_thread *thread)
{
    if (!thread->cpu.is_open)
        return;
    cpu_clock_close(&thread->cpu);
    int64_t now = (int64_t)os_thread_cpu_time(thread->tid);
    if (now && cpu_usage_observe(&thread->usage, samples_now(), now))
        count_losses(thread);
    drop_clocks(thread, true);
}

static bool should_keep_perf(const agent_thread *thread, uint64_t time)
{
    if (thread->cpu.has_wrong_period)
        return false;
    if (state->config.clock == AGENT_CLOCK_PERF)
        return true;
    if (time - thread->usage.last_active > IDLE_AFTER &&
        cpu_clock_perf_count() > state->config.max_perf / 4)
        return false;
    return !thread->cpu.has_timer || is_better_with_perf(thread);
}

// False if it is too soon to tell anything new, or the thread is gone.
static bool classify(agent_thread *thread)
{
    const cpu_accounting *accounting = &thread->cpu.accounting;
    uint64_t switches;
    if (!cpu_usage_is_due(&thread->usage, accounting->has_perf) || !read_status(thread, &switches))
        return false;
    cpu_usage_count(&thread->usage, switches, cpu_accounting_timer_period(accounting));
    return true;
}

// With perf alone, no signal would ever carry the thread's kernel time.
static void attribute_kernel_time(agent_thread *thread, bool has_run, uint64_t time)
{
    cpu_clock *clock = &thread->cpu;
    cpu_usage *usage = &thread->usage;
    if (has_run && clock->accounting.has_perf && !clock->has_timer && !usage->refuses_signals)
        submit_kernel_time(thread, cpu_clock_charge_skipped(clock, usage->seen));
    if (cpu_accounting_unattributed(&clock->accounting, usage->seen) <
        2 * cpu_accounting_timer_period(&clock->accounting))
        usage->last_attributed = time;
}

static void add_missing_clocks(agent_thread *thread)
{
    bool lacks_one =
        !thread->cpu.has_timer || (!thread->cpu.accounting.has_perf &&
                                   is_better_with_perf(thread) && has_room_for_perf(thread, true));
    if (lacks_one && add_clocks(thread) && state->request_count < MAX_REQUESTS)
        state->requests[state->request_count++] =
            (perf_request){thread->tid, signals_choose(thread), -1};
}

static void update_clocks(agent_thread *thread)
{
    cpu_clock *clock = &thread->cpu;
    int64_t cpu_time = (int64_t)os_thread_cpu_time(thread->tid);
    uint64_t time = samples_now();
    if (!clock->is_open || !cpu_time)
        return;
    bool has_run = cpu_usage_observe(&thread->usage, time, cpu_time);
    bool refuses = has_run && count_losses(thread);
    bool must_restart =
        has_clock(thread) && (clock->is_paused || clock->signal != signals_choose(thread));
    if (refuses || must_restart)
        drop_clocks(thread, false);

    bool is_classified = has_run && classify(thread);
    if (clock->accounting.has_perf && !should_keep_perf(thread, time))
        drop_perf(thread);
    attribute_kernel_time(thread, has_run, time);
    if (must_restart ? !has_clock(thread) && signals_choose(thread)
                     : is_classified && !thread->usage.refuses_signals)
        add_missing_clocks(thread);
    if (clock->accounting.has_perf ? state->config.clock != AGENT_CLOCK_PERF
                                   : has_run && !clock->has_timer)
        threads_flag(thread);
}

static void scan_one(agent_thread *thread)
{
    update_clocks(thread);
    state->next_scan += SCAN_DELAY_PER_THREAD;
}

// Gives the thread the clock that the command has just sent, unless it no longer needs that.
static void adopt(agent_thread *thread)
{
    perf_request *request = state->current_request;
    if (!thread->cpu.is_open || thread->cpu.accounting.has_perf ||
        (thread->cpu.has_timer && thread->cpu.signal != request->signal))
        return;
    thread->cpu.signal = request->signal;
    cpu_clock_adopt_perf(&thread->cpu, thread->tid, request->fd);
    request->fd = -1;
    threads_flag(thread);
}

// Not under the registry's lock: new threads would wait for the command.
static void send_requests(void)
{
    for (size_t i = 0; i < state->request_count && samples_now() >= state->next_request; i++) {
        perf_request *request = state->current_request = &state->requests[i];
        request->fd = agent_control_request_clock(lifecycle_control(), request->tid,
                                                  request->signal, state->config.period);
        if (request->fd >= 0)
            threads_visit_one(request->tid, adopt);
        else if (os_thread_exists(request->tid))
            state->next_request = samples_now() + DELAY_AFTER_REFUSAL;
        descriptor_close(request->fd);
    }
    state->request_count = 0;
}

static void delete_dropped_timers(void)
{
    if (cpu_clock_has_dropped() && may_call(&(thread_status){0}))
        cpu_clock_delete_dropped();
}

void cpu_clock_policy_tick(const source_context *context)
{
    (void)context;
    bool has_changed = signals_recheck();
    if (has_changed || !state->next_scan)
        signals_prepare_thread(); // for the worker's own samples
    if (has_changed || samples_now() >= state->next_scan) {
        state->next_scan = samples_now();
        threads_visit(scan_one);
    } else {
        threads_visit_flagged(update_clocks);
    }
    send_requests();
    delete_dropped_timers();
}

void cpu_clock_policy_stop(const source_context *context)
{
    delete_dropped_timers();
    if (state->threads_without_perf)
        source_note(context, state->config.event,
                    "%u threads were sampled with timer_create, for want of descriptors",
                    state->threads_without_perf);
    if (state->was_short_of_timers)
        source_note(context, state->config.event,
                    "some threads got no timer, because the user's processes had used half of "
                    "`ulimit -i`");
    if (state->was_blocked_by_seccomp)
        source_note(context, state->config.event,
                    "the program set up a seccomp filter, so some threads got no timer; if it "
                    "allows timer_create, timer_settime and timer_delete, use --clock timer");
}
