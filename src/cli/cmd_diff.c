// cameo diff: what grew and shrank between two recordings, and a gate for CI.
#include "cli/base/message.h"
#include "cli/base/report_options.h"
#include "report/export/formats.h"
#include "report/html/html.h"
#include "report/model/request_diff.h"
#include "report/output/output.h"
#include "report/text/caveats.h"
#include "report/text/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_LIMIT = 15,
    MIN_PERIOD = 100000, // in nanoseconds, as is the next
    TYPICAL_KERNEL_TICK = 4000000,
};

static const char *const format_names[] = {"top", "collapsed", "html", NULL};
static diff_writer *const writers[] = {diff_write_top, diff_write_collapsed, diff_write_html};

typedef struct {
    profile_options reading;
    recording_event event;
    size_t format;
    const char *output;
    uint64_t limit;
    bool normalize;
    bool gated;
    double fail_above;
} request;

static recording_event_list comparable_events(void)
{
    return recording_list_events(recording_events_with_stacks(), " or ");
}

static bool read_request(const cli_args *args, request *r)
{
    const char *percent = cli_value(args, "fail-above");
    *r = (request){.output = cli_value(args, "output"),
                   .limit = DEFAULT_LIMIT,
                   .normalize = cli_flag(args, "normalize"),
                   .gated = percent != NULL};
    if (!cli_read_format(args, format_names, &r->format) || !cli_read_event(args, &r->event) ||
        !cli_read_profile_options(args, &r->reading) || !cli_read_limit(args, &r->limit) ||
        (percent && !cli_read_percent("--fail-above", percent, &r->fail_above)))
        return false;
    if (cli_wants_all_events(args)) {
        cli_error("diff compares one event at a time, not all");
        cli_fix("run it once for each: %s", comparable_events().text);
        return false;
    }
    // Methods that read alike are numbered by which others were sampled, and the compiler names one
    // by the members before it in its type. Only the shared name is the same on both sides.
    r->reading.merge_same_names = true;
    return cli_check_output_differs(r->output, args->operands[0]) &&
           cli_check_output_differs(r->output, args->operands[1]);
}

static bool can_judge_by(const profile *p, recording_event kind)
{
    const profile_event *event = &p->events[kind];
    const recording_event_info *info = &recording_events[kind];
    if (p->damaged)
        return cli_fail("copy it again, or record it again with enough free space",
                        "cannot judge by %s: part of it is missing or corrupt", p->path);
    if (!p->has_end && p->process.marks_signals)
        return cli_fail(
            "record it again, and let it exit, stop it with SIGTERM, or give `record` a -d",
            "cannot judge by %s: its program crashed, was killed or is still running", p->path);
    if (!event->recorded || (info->is_periodic && event->sample_count == 0))
        return cli_fail("record a longer run, or widen the filter",
                        "%s has no %s samples to judge by", p->path, event->name);
    if (p->from > 0 && p->from == p->to)
        return cli_fail("record a longer run, or give an earlier --from",
                        "cannot judge by %s: it ends before --from", p->path);
    if (info->has_snapshots && event->snapshot_count == 0)
        return cli_fail(
            "a snapshot follows a collection: record a longer run, call GC.Collect() in the "
            "program, or widen --from and --to",
            "%s has no snapshot of the live heap to judge by", p->path);
    return true;
}

// A gate that passed because a recording or a filter went wrong would be worse than none.
static bool can_judge(const diff *d, const profile_filter *filter)
{
    if (!can_judge_by(d->sides[DIFF_BEFORE].p, d->event) ||
        !can_judge_by(d->sides[DIFF_AFTER].p, d->event))
        return false;
    // A period in which nothing was thrown or allocated is a result, and no mistake.
    if (d->row_count > 0 || !(filter->include || filter->exclude || filter->label_count))
        return true;
    return cli_fail("correct --include, --exclude, --thread, --route or --trace-id; `cameo report` "
                    "shows the names",
                    "the filter leaves no %s samples to judge by, on either side",
                    recording_event_name(d->event));
}

// Whether the cpu clock kept up with the rate that it was asked for, and has a higher one.
static bool could_sample_faster(const diff_side *side)
{
    const profile_event *cpu = &side->p->events[RECORDING_EVENT_CPU];
    uint64_t min_period = strcmp(cpu->how, "timer_create") == 0 ? TYPICAL_KERNEL_TICK : MIN_PERIOD;
    return cpu->period > min_period && side->step < 1.5 * side->scale * (double)cpu->period;
}

static const char *how_to_reduce_noise(const diff *d)
{
    if (d->event == RECORDING_EVENT_LIVE || d->event == RECORDING_EVENT_NATIVEMEM)
        return "compare runs that keep more memory alive";
    if (d->event == RECORDING_EVENT_CPU &&
        (could_sample_faster(&d->sides[DIFF_BEFORE]) || could_sample_faster(&d->sides[DIFF_AFTER])))
        return "record for longer, or at a higher rate (-F)";
    return "record for longer";
}

static int judge_routes(const diff *d, double percent)
{
    request_diff routes = request_diff_compare(d);
    size_t judged = 0, failed = 0;
    for (size_t i = 0; i < routes.route_count; i++) {
        const route_change *c = &routes.routes[i];
        double allowed = c->mean[DIFF_BEFORE] * percent / 100;
        judged += !isinf(c->noise);
        if (diff_change(c->mean) > fmax(allowed, c->noise)) {
            cli_note("failed: a request of %s grew by more than %g%%: %+.1f%%", c->route, percent,
                     route_change_percent(c));
            failed++;
        } else if (isinf(c->noise)) {
            cli_warning("%s has too few requests to judge by", c->route);
        } else if (c->noise > allowed) {
            cli_warning("with this few requests, noise can hide a growth of %.1f%% in %s",
                        100 * c->noise / c->mean[DIFF_BEFORE], c->route);
        }
    }
    request_diff_free(&routes);
    if (!judged)
        cli_fail("record for longer, under load", "no route has %d requests on each side",
                 REQUESTS_MIN_SAMPLES);
    else if (!failed)
        cli_note("passed: no route's requests grew by more than both %g%% and the noise", percent);
    return judged && !failed ? CLI_EXIT_OK : CLI_EXIT_FAILURE;
}

static int judge(const diff *d, double percent)
{
    if (d->event == RECORDING_EVENT_REQUEST)
        return judge_routes(d, percent);
    diff_verdict verdict = diff_judge(d, percent);
    if (verdict.worst) {
        diff_change_text change = diff_describe(d, verdict.worst->self);
        cli_note("failed: %s grew by more than %g%% of the total: %s (%s)",
                 verdict.worst->function->name, percent, change.amount, change.share);
    }
    if (verdict.total_failed) {
        const double totals[] = {d->sides[DIFF_BEFORE].total, d->sides[DIFF_AFTER].total};
        diff_change_text change = diff_describe(d, totals);
        cli_note("failed: the total grew by more than %g%%: %s (%s)", percent, change.amount,
                 change.share);
    }
    if (verdict.worst || verdict.total_failed)
        return CLI_EXIT_FAILURE;
    cli_note("passed: nothing grew by more than both %g%% of the total and the noise", percent);
    if (verdict.resolution > percent) {
        cli_warning("with this few samples, noise can hide a growth of %.1f%%", verdict.resolution);
        cli_fix("%s", how_to_reduce_noise(d));
    }
    return CLI_EXIT_OK;
}

// Loading has printed the warnings already.
static void print_losses(const profile *p, recording_event event)
{
    char *caveats = report_caveat_lines(p, event);
    for (const char *line = caveats; *line; line += strlen(line) + 1)
        if (strncmp(line, "warning:", strlen("warning:")) != 0)
            cli_note("%s: %s", p->path, line);
    free(caveats);
}

static int compare(const request *r, const profile *before, const profile *after)
{
    if (!recording_events[r->event].has_stacks) {
        cli_error("the %s event has no stacks to compare", before->events[r->event].name);
        cli_fix("choose %s with -e", comparable_events().text);
        return CLI_EXIT_FAILURE;
    }
    report_output output;
    report_error error;
    if (!report_output_open(&output, r->output, writers[r->format] == diff_write_collapsed, &error))
        return cli_report_failure(&error);
    diff d = diff_compare(before, after, r->event, r->normalize);
    writers[r->format](output.file, &d, r->limit);
    int status = report_output_close(&output, &error) ? CLI_EXIT_OK : cli_report_failure(&error);
    print_losses(before, r->event);
    print_losses(after, r->event);
    if (status == CLI_EXIT_OK && r->gated)
        status = can_judge(&d, &r->reading.filter) ? judge(&d, r->fail_above) : CLI_EXIT_FAILURE;
    diff_free(&d);
    return status;
}

// Otherwise each inlined method would seem to have moved into its caller, or out of it.
static void match_inlining(profile *p, const profile *other)
{
    if (!other->process.attached || profile_has_inlined(other) || !profile_has_inlined(p))
        return;
    profile_drop_inlined(p);
    cli_note("inlined methods count as their callers, since %s was made by attaching", other->path);
}

static void warn_if_older(const request *r, const profile *p, const profile *other)
{
    if (p->has_awaiters || !other->has_awaiters)
        return;
    if (!r->reading.physical)
        cli_note("both sides show the threads' own stacks, since %s is from an older cameo, which "
                 "kept no async stacks",
                 p->path);
    if (r->event == RECORDING_EVENT_EXCEPTION) {
        cli_warning("%s counts an exception again at each await that rethrows it, and %s does not",
                    p->path, other->path);
        cli_fix("record both with this cameo");
    }
}

static int run(const cli_args *args)
{
    request r;
    if (!read_request(args, &r))
        return CLI_EXIT_USAGE;
    profile *sides[DIFF_SIDES] = {0};
    int status = CLI_EXIT_FAILURE;
    if (cli_load_profiles(args->operands, DIFF_SIDES, &r.reading, &r.event, sides)) {
        for (int side = 0; side < DIFF_SIDES; side++) {
            match_inlining(sides[side], sides[!side]);
            warn_if_older(&r, sides[side], sides[!side]);
        }
        status = compare(&r, sides[DIFF_BEFORE], sides[DIFF_AFTER]);
    }
    profile_free(sides[DIFF_BEFORE]);
    profile_free(sides[DIFF_AFTER]);
    return status;
}

const cli_command cli_diff_command = {
    .name = "diff",
    .summary = "show what grew and shrank between two recordings",
    .examples = "cameo diff old.cameo new.cameo\n"
                "cameo diff old.cameo new.cameo -e alloc -o change.html\n"
                "cameo diff old.cameo new.cameo --fail-above 5\n",
    .usage = "BEFORE AFTER [-e EVENT] [-f FORMAT] [-o OUT] [OPTIONS]",
    .details =
        "With --fail-above, the exit status is 1 if the total, or any method's self, grew by\n"
        "more than PERCENT of the total before, and by more than sampling noise explains.\n"
        "With -e request, it is 1 if the mean length of any route's requests grew by that much.\n",
    .options =
        (const cli_option[]){
            {"event", 'e', "EVENT",
             "{events with stacks}\n(default: the first of these in BEFORE)"},
            {"format", 'f', "FORMAT", "top (default), collapsed or html"},
            {"output", 'o', "OUT", "write to this file; with no -f, its extension is the format"},
            {"fail-above", 0, "PERCENT", "fail if anything grew by more than this"},
            {"normalize", 0, NULL, "compare shares: scale AFTER to the total of BEFORE"},
            {"limit", 'n', "ROWS", "the most rows in each table; 0 for all (default: 15)"},
            CLI_PROFILE_OPTIONS,
            {0},
        },
    .operands = {"BEFORE", "AFTER"},
    .run = run,
};
