// Gives and takes threads' clocks by the rules in the header, and counts the time that none saw.
// Each change is made under the registry's lock.
#include "agent/sources/cpu_clock_policy.h"

#include "agent/base/descriptor.h"
#include "agent/base/os.h"
#include "agent/base/seccomp.h"
#include "agent/host/lifecycle.h"
#include "agent/sampling/signals.h"
#include "agent/sources/cpu_attribution.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    // The kernel's tick at its usual setting, and so the most that the timer can be counted on for.
    USUAL_TIMER_LIMIT = 250,
    PERF_CLOCKS_AT_LEAST = 12,
    PERF_CLOCKS_PER_CPU = 2,
    PERF_SHARE_OF_DESCRIPTORS = 64, // one in so many
    TIMERLESS_FACTOR = 4,           // so many times more, for threads that have no timer
    MAX_REQUESTS = 16,              // to the opener, in one tick
};

// Threads that were sampled or have the perf clock are revised at each tick. To find the rest that
// have run takes a system call each, so each thread puts that off by this much.
#define SWEEP_REST_PER_THREAD (500 * OS_MICROSECOND)
#define IDLE_AFTER (100 * OS_MILLISECOND)
#define OPENER_RETRY OS_SECOND

typedef struct {
    uint32_t tid;
    int signal, fd;
} perf_request;

static struct {
    recording_event event; // `wall`, if the clocks run for its sake alone
    agent_clock clock;
    int64_t period;
    bool has_timers, has_own_perf;
    bool is_fast; // too fast for the timer
    unsigned max_perf;
    uint64_t next_sweep, next_request;
    perf_request requests[MAX_REQUESTS];
    size_t request_count;
    unsigned threads_without_perf;
    bool was_short_of_timers, was_kept_from_clocks;
} the;

// NULL if the perf clock can be had. Under a filter, it is tried only if the user insists.
static const char *why_not_perf(seccomp_state sandbox)
{
    if (the.clock == AGENT_CLOCK_AUTO && sandbox != SECCOMP_FILTER_NONE)
        return "the process has a seccomp filter";
    int refusal = cpu_clock_try_perf();
    return refusal ? strerror(refusal) : NULL;
}

static bool check_timer(seccomp_state sandbox, agent_error *error)
{
    if (!the.has_timers)
        return agent_fail(error, "on this kernel the timer clock can make the program's system "
                                 "calls fail with EINTR, and the perf clock cannot be had\n"
                                 "allow perf_event_open, or accept that with --clock timer");
    bool may_try = sandbox != SECCOMP_FILTER_ADDED || the.clock == AGENT_CLOCK_TIMER;
    int refusal = may_try ? cpu_clock_try_timer() : 0;
    return !refusal || agent_fail(error, "timer_create was refused: %s%s", strerror(refusal),
                                  refusal == EAGAIN ? "\nraise the program's `ulimit -i`" : "");
}

static unsigned max_perf_clocks(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t wanted = PERF_CLOCKS_AT_LEAST + PERF_CLOCKS_PER_CPU * sysconf(_SC_NPROCESSORS_ONLN);
    rlim_t allowed = limit.rlim_cur / PERF_SHARE_OF_DESCRIPTORS;
    return (unsigned)(wanted < allowed ? wanted : allowed);
}

static void describe(const source_context *context, seccomp_state sandbox, const char *refusal)
{
    bool is_by_opener = sandbox == SECCOMP_FILTER_ADDED && the.clock == AGENT_CLOCK_AUTO;
    const char *how = "timer_create and perf_event_open";
    if (is_by_opener || the.clock == AGENT_CLOCK_PERF || !the.has_timers)
        how = "perf_event_open";
    else if (!the.has_own_perf)
        how = "timer_create";
    recording_write_source(context->writer, &(recording_source){.event = RECORDING_EVENT_CPU,
                                                                .period = (uint64_t)the.period,
                                                                .how = how});
    if (is_by_opener)
        return;
    if (refusal)
        source_note(context, RECORDING_EVENT_CPU,
                    "sampled with timer_create, in place of perf_event_open: %s", refusal);
    if (!the.has_own_perf && the.is_fast)
        source_note(context, RECORDING_EVENT_CPU,
                    "timer_create fires no faster than the kernel's tick, often %d Hz; each sample "
                    "is weighed by the time that it stands for",
                    USUAL_TIMER_LIMIT);
}

bool cpu_clock_choice_start(const source_context *context, agent_error *error)
{
    const agent_options *options = context->options;
    bool is_wanted = agent_options_want(options, RECORDING_EVENT_CPU);
    memset(&the, 0, sizeof the);
    the.event = is_wanted ? RECORDING_EVENT_CPU : RECORDING_EVENT_WALL;
    the.clock = options->clock;
    the.period = (int64_t)(OS_SECOND / options->frequency);
    the.is_fast = options->frequency > USUAL_TIMER_LIMIT;
    the.has_timers = the.clock == AGENT_CLOCK_TIMER || !cpu_clock_timer_interrupts_calls();
    the.max_perf = max_perf_clocks();

    // `wall` measures its time itself and needs only stacks, so it does without perf if it can.
    bool wants_perf = the.clock == AGENT_CLOCK_AUTO ? is_wanted || the.is_fast || !the.has_timers
                                                    : the.clock == AGENT_CLOCK_PERF;
    seccomp_state sandbox = seccomp_check(&(thread_status){0});
    const char *refusal = wants_perf ? why_not_perf(sandbox) : NULL;
    if (refusal && the.clock == AGENT_CLOCK_PERF)
        return agent_fail(error,
                          "perf_event_open was refused: %s\n"
                          "use the timer clock, or set kernel.perf_event_paranoid to 2",
                          refusal);
    the.has_own_perf = wants_perf && !refusal;
    if (!the.has_own_perf && !check_timer(sandbox, error))
        return false;
    if (is_wanted)
        describe(context, sandbox, refusal);
    return true;
}

// Whether the calling thread may make the clocks' system calls. One who chooses the timer vouches
// for its calls.
static bool may_call(thread_status *own)
{
    return seccomp_check(own) != SECCOMP_FILTER_ADDED || the.clock == AGENT_CLOCK_TIMER;
}

static bool has_clock(const agent_thread *thread)
{
    return thread->cpu.has_timer || thread->cpu.ledger.has_perf;
}

// Time with no stack of its own is dated across the thread's last stretch of work.
static void submit_kernel_time(agent_thread *thread, int64_t value)
{
    if (!value || the.event != RECORDING_EVENT_CPU)
        return;
    const cpu_accounting *ledger = &thread->cpu.ledger;
    const cpu_usage *usage = &thread->usage;
    cpu_debt debt = thread->cpu.has_timer
                        ? cpu_debts_spread(ledger, CPU_DEBT_LEFT_OVER, value, usage->active_since)
                        : cpu_debts_spread(ledger, CPU_DEBT_UNSEEN, value, usage->last_settled);
    agent_sample sample = {.record = cpu_debts_sample(ledger, value),
                           .data = {(const uint8_t *)&debt, sizeof debt}};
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
static void drop_clocks(agent_thread *thread, bool for_good)
{
    drop_perf(thread);
    if (thread->cpu.has_timer) {
        bool allowed = may_call(&(thread_status){0});
        if (allowed || for_good)
            cpu_clock_drop_timer(&thread->cpu, allowed);
    }
    thread->cpu.is_paused = false;
}

static bool has_room_for_perf(const agent_thread *thread, bool will_have_timer)
{
    if (the.clock != AGENT_CLOCK_AUTO)
        return the.clock == AGENT_CLOCK_PERF;
    unsigned most = !will_have_timer             ? the.max_perf * TIMERLESS_FACTOR + 1
                    : thread->usage.avoids_ticks ? the.max_perf
                                                 : the.max_perf * 3 / 4;
    return cpu_clock_perf_count() < most;
}

static bool is_better_with_perf(const agent_thread *thread)
{
    const cpu_usage *usage = &thread->usage;
    return the.clock == AGENT_CLOCK_PERF || usage->avoids_ticks ||
           (the.has_own_perf && (the.is_fast || !usage->switches_often));
}

// Returns whether the thread needs a perf clock that only the opener can give.
static bool add_clocks(agent_thread *thread)
{
    cpu_clock *clock = &thread->cpu;
    thread_status own;
    bool allowed = may_call(&own);
    // Each timer holds a place in the queue of signals, which all the user's processes share.
    bool has_room = !own.queue_limit || own.queued < own.queue_limit / 2;
    bool adds_timer = !clock->has_timer && the.has_timers && allowed && has_room;
    bool will_have_timer = clock->has_timer || adds_timer;
    bool adds_perf = !clock->ledger.has_perf && (!will_have_timer || is_better_with_perf(thread)) &&
                     has_room_for_perf(thread, will_have_timer);
    bool is_own = allowed && the.has_own_perf;

    if (!has_clock(thread))
        clock->signal = signals_choose(thread);
    if (adds_perf && is_own)
        cpu_clock_add_perf(clock, thread->tid);
    if (adds_timer)
        cpu_clock_add_timer(clock, thread->tid);
    the.was_kept_from_clocks |= !allowed && !has_clock(thread);
    the.was_short_of_timers |= !has_room && !has_clock(thread);
    return adds_perf && !is_own;
}

// False if the thread is gone.
static bool read_status(agent_thread *thread, uint64_t *switches)
{
    thread_status status = {.switches = thread->usage.switches};
    thread_status_read(thread->tid, &status);
    thread->usage.refuses_signals = signals_are_refused(thread, status.blocked);
    *switches = status.switches;
    return os_thread_exists(thread->tid);
}

void cpu_clock_choice_add(agent_thread *thread)
{
    int64_t now = (int64_t)os_thread_cpu_time(thread->tid);
    cpu_usage *usage = &thread->usage;
    cpu_usage_start(usage, samples_now(), now);
    cpu_clock_open(&thread->cpu, the.period, now);
    // A new managed thread is spared the file: it has hardly switched, and its mask does not count.
    bool is_new = thread->is_managed && now < (int64_t)OS_MILLISECOND;
    if (!is_new && !read_status(thread, &usage->switches))
        return;
    if (!usage->refuses_signals)
        add_clocks(thread);
    if (the.clock == AGENT_CLOCK_PERF && thread->cpu.has_timer && !thread->cpu.ledger.has_perf)
        the.threads_without_perf++;
    threads_flag(thread);
}

// A thread also has every signal blocked for a moment, such as in our handler; and a long system
// call goes without signals, but is paid for as it returns. True if it really refuses them.
static bool count_losses(agent_thread *thread)
{
    cpu_accounting *ledger = &thread->cpu.ledger;
    cpu_usage *usage = &thread->usage;
    bool is_overdue = cpu_accounting_is_overdue(ledger, usage->seen);
    if (is_overdue)
        read_status(thread, &(uint64_t){0});
    bool refuses = is_overdue && usage->refuses_signals;
    if (refuses || (!has_clock(thread) && !usage->refuses_signals))
        samples_count_loss(the.event,
                           refuses && signals_choose(thread) ? LOSS_SIGNAL_BLOCKED : LOSS_NO_CLOCK,
                           (uint64_t)cpu_accounting_write_off(ledger, usage->seen));
    return refuses;
}

void cpu_clock_choice_remove(agent_thread *thread)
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
    if (the.clock == AGENT_CLOCK_PERF)
        return true;
    if (time - thread->usage.last_active > IDLE_AFTER && cpu_clock_perf_count() > the.max_perf / 4)
        return false;
    return !thread->cpu.has_timer || is_better_with_perf(thread);
}

static void revise(agent_thread *thread, void *unused)
{
    (void)unused;
    cpu_clock *clock = &thread->cpu;
    cpu_usage *usage = &thread->usage;
    int64_t now = (int64_t)os_thread_cpu_time(thread->tid);
    uint64_t time = samples_now(), switches;
    if (!clock->is_open || !now)
        return;
    bool has_run = cpu_usage_observe(usage, time, now);
    bool refuses = has_run && count_losses(thread);
    bool must_change =
        has_clock(thread) && (clock->is_paused || clock->signal != signals_choose(thread));
    if (refuses || must_change)
        drop_clocks(thread, false);

    int64_t timer_period = cpu_accounting_timer_period(&clock->ledger);
    bool is_counted = has_run && cpu_usage_is_due(usage, clock->ledger.has_perf) &&
                      read_status(thread, &switches);
    if (is_counted)
        cpu_usage_count(usage, switches, timer_period);
    if (clock->ledger.has_perf && !should_keep_perf(thread, time))
        drop_perf(thread);
    if (has_run && clock->ledger.has_perf && !clock->has_timer && !usage->refuses_signals)
        submit_kernel_time(thread, cpu_clock_settle(clock, now));
    if (cpu_accounting_unattributed(&clock->ledger, now) < 2 * timer_period)
        usage->last_settled = time;

    bool lacks_one = !clock->has_timer || (!clock->ledger.has_perf && is_better_with_perf(thread) &&
                                           has_room_for_perf(thread, true));
    bool may_add = must_change ? !has_clock(thread) && signals_choose(thread)
                               : is_counted && !usage->refuses_signals;
    if (may_add && lacks_one && add_clocks(thread) && the.request_count < MAX_REQUESTS)
        the.requests[the.request_count++] = (perf_request){thread->tid, signals_choose(thread), -1};
    if (clock->ledger.has_perf ? the.clock != AGENT_CLOCK_PERF : has_run && !clock->has_timer)
        threads_flag(thread);
}

static void sweep(agent_thread *thread, void *unused)
{
    revise(thread, unused);
    the.next_sweep += SWEEP_REST_PER_THREAD;
}

static void adopt(agent_thread *thread, void *context)
{
    perf_request *request = context;
    if (!thread->cpu.is_open || thread->cpu.ledger.has_perf ||
        (thread->cpu.has_timer && thread->cpu.signal != request->signal))
        return;
    thread->cpu.signal = request->signal;
    cpu_clock_adopt_perf(&thread->cpu, thread->tid, request->fd);
    request->fd = -1;
    threads_flag(thread);
}

// Not under the registry's lock: new threads would wait for the command.
static void ask_opener(void)
{
    for (size_t i = 0; i < the.request_count && samples_now() >= the.next_request; i++) {
        perf_request *request = &the.requests[i];
        request->fd = agent_control_request_clock(lifecycle_control(), request->tid,
                                                  request->signal, the.period);
        if (request->fd >= 0)
            threads_visit_one(request->tid, adopt, request);
        else if (os_thread_exists(request->tid))
            the.next_request = samples_now() + OPENER_RETRY;
        descriptor_close(request->fd);
    }
    the.request_count = 0;
}

static void delete_dropped_timers(void)
{
    if (cpu_clock_has_dropped() && may_call(&(thread_status){0}))
        cpu_clock_delete_dropped();
}

void cpu_clock_choice_revise(const source_context *context)
{
    (void)context;
    bool has_changed = signals_review();
    if (has_changed || !the.next_sweep)
        signals_prepare_thread(); // for the worker's own samples
    if (has_changed || samples_now() >= the.next_sweep) {
        the.next_sweep = samples_now();
        threads_visit(sweep, NULL);
    } else {
        threads_visit_flagged(revise, NULL);
    }
    ask_opener();
    delete_dropped_timers();
}

void cpu_clock_choice_stop(const source_context *context)
{
    delete_dropped_timers();
    if (the.threads_without_perf)
        source_note(context, the.event,
                    "%u threads were sampled with timer_create, for want of descriptors",
                    the.threads_without_perf);
    if (the.was_short_of_timers)
        source_note(context, the.event,
                    "some threads got no timer, because the user's processes had used half of "
                    "`ulimit -i`");
    if (the.was_kept_from_clocks)
        source_note(context, the.event,
                    "the program set up a seccomp filter, so some threads got no timer; if it "
                    "allows timer_create, timer_settime and timer_delete, use --clock timer");
}
