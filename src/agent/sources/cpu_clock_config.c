// Tries the two clocks, and describes the result in the recording.
#include "agent/sources/cpu_clock_config.h"

#include "agent/base/os.h"
#include "agent/base/seccomp.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MIN_PERF_CLOCKS = 12,
    PERF_CLOCKS_PER_CPU = 2,
    PERF_SHARE_OF_DESCRIPTORS = 64, // one in so many
};

// NULL if the perf clock is available. Under a filter, it is tried only with --clock perf.
static const char *why_not_perf(const cpu_clock_config *config, seccomp_state filter)
{
    if (config->clock == AGENT_CLOCK_AUTO && filter != SECCOMP_FILTER_NONE)
        return "the process has a seccomp filter";
    int refusal = cpu_clock_try_perf();
    return refusal ? strerror(refusal) : NULL;
}

static bool check_timer(const cpu_clock_config *config, seccomp_state filter, agent_error *error)
{
    if (!config->has_timers)
        return agent_fail(error, "on this kernel the timer clock can make the program's system "
                                 "calls fail with EINTR, and the perf clock cannot be had\n"
                                 "allow perf_event_open, or accept that with --clock timer");
    bool may_try = filter != SECCOMP_FILTER_ADDED || config->clock == AGENT_CLOCK_TIMER;
    int refusal = may_try ? cpu_clock_try_timer() : 0;
    return !refusal || agent_fail(error, "timer_create was refused: %s%s", strerror(refusal),
                                  refusal == EAGAIN ? "\nraise the program's `ulimit -i`" : "");
}

static unsigned max_perf_clocks(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t wanted = MIN_PERF_CLOCKS + PERF_CLOCKS_PER_CPU * sysconf(_SC_NPROCESSORS_ONLN);
    rlim_t allowed = limit.rlim_cur / PERF_SHARE_OF_DESCRIPTORS;
    return (unsigned)(wanted < allowed ? wanted : allowed);
}

static void describe(const source_context *context, const cpu_clock_config *config,
                     seccomp_state filter, const char *refusal)
{
    bool is_by_command = filter == SECCOMP_FILTER_ADDED && config->clock == AGENT_CLOCK_AUTO;
    const char *how = "timer_create and perf_event_open";
    if (is_by_command || config->clock == AGENT_CLOCK_PERF || !config->has_timers)
        how = "perf_event_open";
    else if (!config->has_own_perf)
        how = "timer_create";
    recording_write(context->writer, &(recording_source){.event = RECORDING_EVENT_CPU,
                                                         .period = (uint64_t)config->period,
                                                         .how = how});
    if (is_by_command)
        return;
    if (refusal)
        source_note(context, RECORDING_EVENT_CPU,
                    "sampled with timer_create, in place of perf_event_open: %s", refusal);
    if (!config->has_own_perf && config->is_fast)
        source_note(context, RECORDING_EVENT_CPU,
                    "timer_create fires no faster than the kernel's tick, often %d Hz; each sample "
                    "is weighed by the time that it stands for",
                    CPU_USUAL_KERNEL_HZ);
}

bool cpu_clock_config_probe(const source_context *context, cpu_clock_config *config,
                            agent_error *error)
{
    const agent_options *options = context->options;
    bool is_wanted = agent_options_want(options, RECORDING_EVENT_CPU);
    config->event = is_wanted ? RECORDING_EVENT_CPU : RECORDING_EVENT_WALL;
    config->clock = options->clock;
    config->period = (int64_t)(OS_SECOND / options->frequency);
    config->is_fast = options->frequency > CPU_USUAL_KERNEL_HZ;
    config->has_timers = config->clock == AGENT_CLOCK_TIMER || !cpu_clock_timer_interrupts_calls();
    config->max_perf = max_perf_clocks();

    // `wall` measures its time itself and needs only stacks, so it does without perf if it can.
    bool wants_perf = config->clock == AGENT_CLOCK_AUTO
                          ? is_wanted || config->is_fast || !config->has_timers
                          : config->clock == AGENT_CLOCK_PERF;
    seccomp_state filter = seccomp_check(&(thread_status){0});
    const char *refusal = wants_perf ? why_not_perf(config, filter) : NULL;
    if (refusal && config->clock == AGENT_CLOCK_PERF)
        return agent_fail(error,
                          "perf_event_open was refused: %s\n"
                          "use the timer clock, or set kernel.perf_event_paranoid to 2",
                          refusal);
    config->has_own_perf = wants_perf && !refusal;
    if (!config->has_own_perf && !check_timer(config, filter, error))
        return false;
    if (is_wanted)
        describe(context, config, filter, refusal);
    return true;
}
