// Checks that the options of continuous recording fit together, and picks the interval.
#include "cli/record/continuous.h"

#include "cli/base/message.h"
#include "cli/base/values.h"
#include "util/command/str.h"

#include <inttypes.h>

enum {
    PUSH_INTERVAL_MS = 15 * 1000,
    ROTATE_INTERVAL_MS = 60 * 1000,
    MIN_INTERVAL_MS = 100,
    MAX_PUSH_INTERVAL_MS = 30 * 60 * 1000, // the server refuses what began an hour ago
    MAX_INTERVAL_MS = 24 * 60 * 60 * 1000,
    MAX_KEPT = 100000,
    NS_PER_MS = 1000000,
};

static bool read_interval(const cli_args *args, record_continuous_options *options)
{
    bool pushes = options->push.http.url != NULL;
    const char *text = cli_value(args, "interval");
    uint64_t ns = (uint64_t)(pushes ? PUSH_INTERVAL_MS : ROTATE_INTERVAL_MS) * NS_PER_MS;
    if (text && !cli_read_time("--interval", text, &ns))
        return false;
    options->interval_ms = ns / NS_PER_MS;
    if (options->interval_ms >= MIN_INTERVAL_MS &&
        options->interval_ms <= (pushes ? MAX_PUSH_INTERVAL_MS : MAX_INTERVAL_MS))
        return true;
    cli_error("an interval of %s is out of range", text);
    cli_fix("give one from 100ms to %s", pushes ? "30m" : "24h");
    return false;
}

// With no --rotate, what the server does not take would be lost.
static bool check_push_alone(const char *output, uint32_t events)
{
    if (output)
        return cli_fail("add --rotate N to keep recordings as well, or leave out -o",
                        "--push writes no file, so -o has no use");
    RECORDING_FOR_EACH_EVENT (event) {
        if (events >> event & 1 && !recording_events[event].pyroscope_name)
            return cli_fail("leave it out, or add --rotate N to keep it in files",
                            "Pyroscope has no profile for the %s event",
                            recording_event_name(event));
    }
    return true;
}

bool record_continuous_options_read(const cli_args *args, uint32_t events,
                                    record_continuous_options *options)
{
    *options = (record_continuous_options){.output = cli_value(args, "output"),
                                           .physical = cli_flag(args, "physical"),
                                           .setting = "CAMEO_SEGMENT_MS"};
    const char *keep = cli_value(args, "rotate");
    if (!record_push_options_read(args, &options->push) ||
        (keep && !cli_read_number("--rotate", keep, 1, MAX_KEPT, &options->keep)))
        return false;
    if (!keep && !options->push.http.url) {
        if (!cli_flag(args, "interval"))
            return true;
        return cli_fail("add one of them; or use -F for the rate of sampling, or -d for the length",
                        "--interval is for --push and --rotate");
    }
    if (!read_interval(args, options) || (!keep && !check_push_alone(options->output, events)))
        return false;
    options->setting = str_permanent("CAMEO_SEGMENT_MS=%" PRIu64, options->interval_ms);
    return true;
}
