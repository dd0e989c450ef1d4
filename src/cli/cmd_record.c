// `cameo record`: profiles a program that it starts, or one that is running.
#include "cli/base/message.h"
#include "cli/base/report_options.h"
#include "cli/base/values.h"
#include "cli/record/recorder.h"
#include "ipc/profilers.h"
#include "recording/records.h"
#include "util/command/str.h"
#include "util/parse.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// Gives the events as a list for the agent, and as a bit for each recording_event. `all` stays in
// the list, since the agent knows what its runtime can give. For a server alone, it is the events
// that the server takes.
static bool read_events(const cli_args *args, const char **events, uint32_t *event_bits)
{
    const char *names[RECORDING_EVENT_COUNT + 1] = {0};
    size_t all = 0;
    for (; cli_event_names()[all]; all++)
        names[all] = cli_event_names()[all];
    names[all] = "all";
    uint32_t set = 0;
    if (!cli_read_event_lists(args, names, &set))
        return false;
    if (set << RECORDING_EVENT_CPU >> RECORDING_EVENT_HEAP & 1) {
        cli_error("`heap` is a snapshot, which `cameo record` does not take");
        cli_fix("run `cameo heap -p PID`; for what is allocated during a recording, give -e live");
        return false;
    }
    if (set >> all & 1 && cli_flag(args, "push") && !cli_flag(args, "rotate")) {
        set &= ~(UINT32_C(1) << all);
        for (size_t i = 0; i < all; i++)
            set |= (uint32_t)(recording_events[RECORDING_EVENT_CPU + i].pyroscope_name != NULL)
                   << i;
    }
    *event_bits = set << RECORDING_EVENT_CPU;
    char *list = NULL;
    for (size_t i = 0; names[i]; i++)
        if (set >> i & 1)
            str_join(&list, ",", names[i]);
    *events = list ? str_keep(list) : "";
    return true;
}

static bool read_frequency(const char *text, uint64_t *frequency)
{
    if (!text || parse_frequency(text, AGENT_MAX_FREQUENCY, frequency))
        return true;
    cli_error("--frequency cannot be '%s'", text);
    cli_fix("give a whole number of samples a second from 1 to %d, such as 500 or 1k",
            AGENT_MAX_FREQUENCY);
    return false;
}

static int run(const cli_args *args)
{
    static const char *const clocks[] = {"auto", "perf", "timer", NULL};
    const char *clock_text = cli_value(args, "clock"), *events;
    uint32_t event_bits;
    uint64_t frequency = AGENT_DEFAULT_FREQUENCY;
    size_t clock = 0;
    cli_job job = {.guid = AGENT_RECORD_GUID, .activity = "recording"};
    record_continuous_options continuous;
    if (!read_events(args, &events, &event_bits) ||
        !read_frequency(cli_value(args, "frequency"), &frequency) ||
        (clock_text && !cli_read_choice("--clock", clock_text, clocks, &clock)) ||
        !cli_read_duration(args, &job.duration_ns) ||
        !record_continuous_options_read(args, event_bits, &continuous))
        return CLI_EXIT_USAGE;

    continuous.named_events = event_bits >> RECORDING_EVENT_COUNT ? UINT32_MAX : event_bits; // all
    bool wants_inlined = !cli_flag(args, "no-inlined");
    bool has_slab_limit =
        getenv("DOTNET_JitHostMaxSlabCache") || getenv("COMPlus_JitHostMaxSlabCache");
    // Each setting is given or unset, so that none is inherited from our own environment.
    job.settings = (const char *[]){
        str_permanent("CAMEO_EVENTS=%s", events),
        str_permanent("CAMEO_FREQUENCY=%" PRIu64, frequency),
        str_permanent("CAMEO_CLOCK=%s", clocks[clock]),
        continuous.setting,
        "CAMEO_DURATION",
        wants_inlined ? "CAMEO_INLINED=1" : "CAMEO_INLINED",
        "DOTNET_RichDebugInfo=0", // it leaks, so only the agent turns it on
        wants_inlined && !has_slab_limit ? AGENT_SLAB_CACHE_SETTING : NULL,
        NULL,
    };
    return record_run(args, job, &continuous);
}

static const cli_option options[] = {
    {"pid", 'p', "PID", "record this running process, by its id or its program's name"},
    {"events", 'e', "EVENTS",
     "what to record, joined by commas: cpu (the default),\n{events after cpu}, or all"},
    {"frequency", 'F', "HZ", "samples a second, from 1 to 10000 (default 99)"},
    {"duration", 'd', "TIME", "stop after this long, as in 500ms, 30s or 2m; the program runs on"},
    {"output", 'o', "FILE", "the recording (default profile-DATE-TIME.cameo)"},
    {"clock", 0, "CLOCK",
     "perf, timer, or auto (the default): the timer, with\nperf on the threads that need it"},
    {"no-inlined", 0, NULL, "do not have the runtime describe inlined methods"},
    {"no-page", 0, NULL, "do not write an HTML page beside the recording"},
    {"physical", 0, NULL,
     "show and push each thread's own stack, not the methods that\nawait it; the recording holds "
     "both"},
    {"rotate", 0, "N", "write a recording for each interval, and keep the last N"},
    {"push", 0, "URL", "send each interval to this Grafana Pyroscope server"},
    {"interval", 0, "TIME", "an interval's length (default 15s with --push, otherwise 1m)"},
    {"service", 0, "NAME", "the pushed service's name (default: the program's)"},
    {"label", 0, "NAME=VALUE", "a label for every pushed profile; may be repeated"},
    {"tenant", 0, "ID", "the tenant, for a server that has several"},
    {"user", 0, "NAME", "the user, for Basic authentication"},
    {"password-file", 0, "FILE", "the file with its password; or set " RECORD_PASSWORD_VARIABLE},
    {"ca-file", 0, "FILE", "trust these certificate authorities, not the system's"},
    {0},
};

const cli_command cli_record_command = {
    .name = "record",
    .summary = "profile a program, and write a recording and its flame graph",
    .examples = "cameo record -- dotnet app.dll\n"
                "cameo record -F 1000 -o tests.cameo -- dotnet test\n"
                "cameo record -p 1234 -d 30s\n"
                "cameo record -p 1234 -d 30s -e request\n"
                "cameo record --push http://localhost:4040 --service shop -- dotnet shop.dll\n"
                "cameo record --rotate 60 -o /var/tmp/shop.cameo -p 1234\n",
    .usage = "[-e EVENTS] [-F HZ] [-d TIME] [-o FILE] [--push URL] (-p PID | -- CMD...)",
    .details =
        "Ctrl+C ends the program and keeps the recording; with -p it ends only the recording.\n"
        "Each child .NET process gets a file of its own, with its id in the name.\n"
        "Read a recording again with `cameo report FILE`.\n",
    .options = options,
    .takes_program = true,
    .run = run,
};
