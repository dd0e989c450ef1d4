// cameo report: turns a recording into a table, a tree, a page or another tool's format.
#include "cli/base/message.h"
#include "cli/base/report_options.h"
#include "cli/base/values.h"
#include "report/export/formats.h"
#include "report/html/html.h"
#include "report/output/format.h"
#include "report/output/output.h"
#include "report/text/caveats.h"
#include "report/text/formats.h"
#include "report/text/heap.h"

enum {
    DEFAULT_LIMIT = 30,
    MAX_FORMATS = 16
};
#define DEFAULT_MIN_PERCENT 0.5

static const report_format source_lines = {"--lines", .write = report_write_lines, .lines = true,
                                           .losses = true};
static const report_format type_paths = {"--paths", .write = report_write_paths, .losses = true};

static const report_format *choose_format(const cli_args *args)
{
    if (cli_flag(args, "lines") && cli_flag(args, "paths")) {
        cli_usage_error(args, "--lines and --paths are two formats, so give only one");
        return NULL;
    }
    if (cli_flag(args, "lines") || cli_flag(args, "paths")) {
        const report_format *own = cli_flag(args, "lines") ? &source_lines : &type_paths;
        if (!cli_flag(args, "format"))
            return own;
        cli_usage_error(args, "%s is a format of its own, so it takes no -f", own->name);
        return NULL;
    }
    const char *names[MAX_FORMATS + 1] = {0};
    for (size_t i = 0; i < MAX_FORMATS && report_formats[i].name; i++)
        names[i] = report_formats[i].name;
    size_t index;
    return cli_read_format(args, names, &index) ? &report_formats[index] : NULL;
}

static void write_every_top(FILE *out, const profile *p, const report_options *options)
{
    report_options each = *options;
    const char *gap = "";
    RECORDING_FOR_EACH_EVENT (event) {
        each.event = event;
        if (p->events[event].recorded || event == options->event) {
            fputs(gap, out);
            report_write_top(out, p, &each);
            gap = "\n";
        }
    }
}

// For `-e all`. The page and the timeline hold every event as they are.
static const report_format *widen_format(const report_format *format)
{
    static const report_format every_top = {"top", .write = write_every_top, .spans = true,
                                            .losses = true};
    if (format->write == report_write_top)
        return &every_top;
    if (format->spans)
        return format;
    cli_error("%s shows one event at a time, not all", format->name);
    cli_fix("name the event, or use -f top, html or timeline");
    return NULL;
}

static bool read_options(const cli_args *args, report_options *options)
{
    const char *percent = cli_value(args, "min-percent");
    uint64_t rows = DEFAULT_LIMIT;
    *options = (report_options){.min_percent = DEFAULT_MIN_PERCENT,
                                .function = cli_trim_name(cli_value(args, "lines")),
                                .type = cli_trim_name(cli_value(args, "paths"))};
    if (!cli_read_event(args, &options->event) || !cli_read_limit(args, &rows) ||
        (percent && !cli_read_percent("--min-percent", percent, &options->min_percent)))
        return false;
    options->event_chosen = options->event != RECORDING_EVENT_NONE;
    options->limit = rows;
    options->limit_chosen = cli_flag(args, "limit");
    options->remarks = stderr;
    return true;
}

// These formats show the graph of a heap snapshot, and not its stacks.
static bool choose_heap(const report_format *format, const profile_filter *filter,
                        report_options *options)
{
    if (format != &type_paths && format->write != report_write_gcdump)
        return true;
    if (options->event_chosen && options->event != RECORDING_EVENT_HEAP)
        return cli_fail("leave out -e", "%s is only for the heap event", format->name);
    options->event = RECORDING_EVENT_HEAP;
    return !(filter->include || filter->exclude) ||
           cli_fail("leave out --include and --exclude", "%s shows the whole heap, with no filter",
                    format->name);
}

static bool can_show(const report_format *format, const profile *p, const report_options *options,
                     report_error *error)
{
    if (options->event == RECORDING_EVENT_HEAP &&
        (format == &source_lines || format->write == report_write_timeline))
        return report_fail(error, "use -f top, tree or html, or --paths TYPE",
                           "%s is a heap snapshot, which has no %s for %s to show", p->path,
                           format == &source_lines ? "code" : "range of time", format->name);
    if (format == &source_lines)
        return report_has_lines(p, options, error);
    if (format == &type_paths)
        return report_has_paths(p, options, error);
    return format->write != report_write_gcdump || report_fits_gcdump(p, error);
}

static int write_report(const report_format *format, const char *output, const profile *p,
                        const report_options *options)
{
    report_output out;
    report_error error;
    if (!recording_events[options->event].has_stacks && !format->spans) {
        cli_error("the %s event has no stacks for %s to show", p->events[options->event].name,
                  format->name);
        cli_fix("use -f top, html or timeline");
        return CLI_EXIT_FAILURE;
    }
    if (!can_show(format, p, options, &error) ||
        !report_output_open(&out, output, format->write == report_write_collapsed, &error))
        return cli_report_failure(&error);
    format->write(out.file, p, options);
    if (!report_output_close(&out, &error))
        return cli_report_failure(&error);
    if (!format->losses)
        report_write_losses(stderr, p,
                            format->spans && !options->event_chosen ? RECORDING_EVENT_NONE
                                                                    : options->event);
    return CLI_EXIT_OK;
}

static int run(const cli_args *args)
{
    const char *path = args->operands[0];
    const char *output = cli_value(args, "output");
    const report_format *format = choose_format(args);
    if (format && cli_wants_all_events(args))
        format = widen_format(format);
    profile_options reading;
    report_options options;
    const char *request = cli_value(args, "request");
    if (!format || !read_options(args, &options) || !cli_read_profile_options(args, &reading) ||
        (request &&
         !cli_read_number("--request", request, 1, UINT64_MAX, &reading.filter.request)) ||
        !choose_heap(format, &reading.filter, &options) || !cli_check_output_differs(output, path))
        return CLI_EXIT_USAGE;
    reading.lines = format->lines;
    reading.heap_graph = format->write == report_write_gcdump;
    reading.find_lines = options.event == RECORDING_EVENT_REQUEST || cli_wants_all_events(args) ||
                         format->write == report_write_html;
    reading.interactive = format->write == report_write_html;
    reading.site_lines = format->write == report_write_top || format->write == write_every_top;
    profile *p = NULL;
    int status = cli_load_profiles(&path, 1, &reading, &options.event, &p)
                     ? write_report(format, output, p, &options)
                     : CLI_EXIT_FAILURE;
    profile_free(p);
    return status;
}

const cli_command cli_report_command = {
    .name = "report",
    .summary = "show a recording as a table, a tree, source lines or a flame graph",
    .examples = "cameo report app.cameo\n"
                "cameo report app.cameo -f tree --from 2s --include Parse\n"
                "cameo report app.cameo -f tree --route 'GET /orders'\n"
                "cameo report app.cameo --lines Parser.Next\n"
                "cameo report heap.cameo --paths Order\n"
                "cameo report app.cameo -e alloc -o alloc.html\n",
    .usage = "FILE [-e EVENT] [-f FORMAT] [-o OUT] [OPTIONS]",
    .options =
        (const cli_option[]){
            {"event", 'e', "EVENT",
             "{events} or all\n(default: the first of these that was recorded)"},
            {"format", 'f', "FORMAT",
             "top (default), tree, collapsed, html, pprof, speedscope, timeline\nor gcdump"},
            {"output", 'o', "OUT", "write to this file; with no -f, its extension is the format"},
            {"lines", 0, "METHOD", "print the method's source, with each line's share"},
            {"paths", 0, "TYPE", "in a heap snapshot, show what keeps the type's objects alive"},
            {"limit", 'n', "ROWS", "the most rows in a table; 0 for all (default: 30)"},
            {"min-percent", 0, "PERCENT", "the smallest branch of a tree (default: 0.5)"},
            {"request", 0, "NUMBER", "only this request, as `-e request` numbers them"},
            CLI_PROFILE_OPTIONS,
            {0},
        },
    .operands = {"FILE"},
    .run = run,
};
