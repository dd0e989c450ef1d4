// Reads the filters and the event from a command line, and loads a recording by them.
#include "cli/base/report_options.h"

#include "cli/base/message.h"
#include "cli/base/path.h"
#include "cli/base/values.h"
#include "report/load/load.h"
#include "report/output/format.h"
#include "util/command/str.h"
#include "util/command/units.h"
#include "util/parse.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_range(const cli_args *args, profile_filter *filter)
{
    const char *from = cli_value(args, "from");
    const char *to = cli_value(args, "to");
    if ((from && !cli_read_time("--from", from, &filter->from)) ||
        (to && !cli_read_time("--to", to, &filter->to)))
        return false;
    if (to && filter->to <= filter->from)
        return cli_fail(
            "give a --to that is later than --from; both count from the start of the recording",
            "the range from %s to %s is empty", from ? from : "0", to);
    return true;
}

bool cli_read_profile_options(const cli_args *args, profile_options *options)
{
    *options = (profile_options){.raw_names = cli_flag(args, "raw-names"),
                                 .physical = cli_flag(args, "physical"),
                                 .managed = cli_flag(args, "managed")};
    profile_filter *filter = &options->filter;
    if (!cli_read_label_options(args, options) ||
        !cli_read_patterns(args, "include", &filter->include) ||
        !cli_read_patterns(args, "exclude", &filter->exclude) ||
        !cli_read_once(args, "symbols", &options->symbols))
        return false;

    struct stat status;
    if (options->symbols && (stat(options->symbols, &status) != 0 || !S_ISDIR(status.st_mode)))
        return cli_fail("give --symbols the folder that holds the PDBs or debug files",
                        "%s is not a folder", options->symbols);
    return read_range(args, filter);
}

const char *const *cli_event_names(void)
{
    static const char *names[RECORDING_EVENT_COUNT];
    RECORDING_FOR_EACH_EVENT (event)
        names[event - RECORDING_EVENT_CPU] = recording_event_name(event);
    return names;
}

bool cli_wants_all_events(const cli_args *args)
{
    const char *text = cli_value(args, "event");
    return text && parse_is_word(text, strlen(text), "all");
}

bool cli_read_event(const cli_args *args, recording_event *event)
{
    const char *text = cli_wants_all_events(args) ? NULL : cli_value(args, "event");
    size_t index = 0;
    if (text && !cli_read_choice("--event", text, cli_event_names(), &index))
        return false;
    *event = text ? (recording_event)(RECORDING_EVENT_CPU + index) : RECORDING_EVENT_NONE;
    return true;
}

static const char *format_name(const cli_args *args)
{
    const char *name = cli_value(args, "format"), *output = cli_value(args, "output");
    if (name || !output || !strchr(str_base_name(output), '.'))
        return name ? name : "top";
    const report_format *format = report_format_for_path(output);
    if (!format) {
        cli_error("the name %s does not say which format to write", output);
        cli_fix("choose one with -f; `cameo %s --help` lists them", args->command->name);
    }
    return format ? format->name : NULL;
}

bool cli_read_format(const cli_args *args, const char *const *names, size_t *index)
{
    const char *name = format_name(args), *output = cli_value(args, "output");
    if (!name || !cli_read_choice("--format", name, names, index))
        return false;
    const report_format *format = report_format_named(names[*index]);
    if (!format->binary || (output && strcmp(output, "-") != 0) || !isatty(STDOUT_FILENO))
        return true;
    cli_error("the %s format is not for a terminal", format->name);
    cli_fix("give it a file: -o profile%s", format->extensions[0]);
    return false;
}

bool cli_read_limit(const cli_args *args, uint64_t *rows)
{
    const char *text = cli_value(args, "limit");
    if (text && parse_is_word(text, strlen(text), "all"))
        text = "0";
    return !text || cli_read_number("--limit", text, 0, UINT32_MAX, rows);
}

bool cli_read_percent(const char *what, const char *text, double *percent)
{
    const char *start = text + strspn(text, PARSE_BLANKS);
    char *end;
    *percent = strtod(start, &end);
    bool is_number = end != start && end == start + strspn(start, "0123456789.");
    end += strspn(end, " ");
    end += *end == '%';
    if (is_number && !end[strspn(end, PARSE_BLANKS)] && *percent <= 100)
        return true;
    return cli_fail("give a number from 0 to 100, such as 2.5", "%s must be a percentage, not '%s'",
                    what, text);
}

int cli_report_failure(const report_error *error)
{
    cli_fail(error->fix, "%s", error->text);
    return CLI_EXIT_FAILURE;
}

/// A recording that was cut before it named any event lacks none.
static bool check_has_event(const profile *p, recording_event event)
{
    uint32_t held = 0;
    RECORDING_FOR_EACH_EVENT (each)
        held |= (uint32_t)p->events[each].recorded << each;
    if (p->events[event].recorded || !held)
        return true;
    cli_error("%s has no %s event: it holds %s", p->path, p->events[event].name,
              recording_list_events(held, ", ").text);
    if (event == RECORDING_EVENT_HEAP)
        cli_fix("take a snapshot with `cameo heap -p PID`");
    else
        cli_fix("record it with `cameo record -e %s`", p->events[event].name);
    return false;
}

static bool check_suits_heap(const profile *p, const profile_options *options)
{
    const profile_filter *filter = &options->filter;
    const char *lacking =
        filter->from || filter->to ? "range of time for --from or --to"
        : filter->label_count || filter->request || options->by
            ? "threads or requests for --thread, --route, --trace-id, --request or --by"
        : options->physical || options->managed || options->symbols
            ? "code for --physical, --managed or --symbols"
            : NULL;
    return !lacking || cli_fail("leave that out; --include and --exclude choose by root or type",
                                "%s is a heap snapshot, which has no %s", p->path, lacking);
}

static bool check_profile(const profile *p, const profile_options *options, recording_event *event)
{
    for (size_t i = 0; i < p->warning_count; i++)
        cli_warning("%s", p->warnings[i]);
    if (!*event)
        *event = profile_default_event(p);
    if (!check_has_event(p, *event) ||
        (*event == RECORDING_EVENT_HEAP && !check_suits_heap(p, options)))
        return false;
    if (cli_warn_of_unknown_labels(p, options) || !p->filtered ||
        !recording_events[*event].has_stacks || p->events[*event].sample_count)
        return true;
    cli_warning("no %s sample matches the filter; the recording is %s long", p->events[*event].name,
                units_format(UNIT_NANOSECONDS, p->duration).text);
    uint32_t matching = 0;
    RECORDING_FOR_EACH_EVENT (each)
        matching |= (uint32_t)(p->events[each].sample_count > 0) << each;
    if (matching && p->has_awaiters)
        cli_fix("other events have some: give -e %s", recording_list_events(matching, " or ").text);
    return true;
}

bool cli_load_profiles(const char *const *paths, size_t count, const profile_options *options,
                       recording_event *event, profile **profiles)
{
    report_error error;
    if (!profile_load_alike(paths, count, options, profiles, &error)) {
        cli_report_failure(&error);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!check_profile(profiles[i], options, event))
            return false;
    return true;
}

bool cli_check_output_differs(const char *output, const char *recording)
{
    if (!output || !cli_is_same_file(output, recording))
        return true;
    return cli_fail("give -o another name", "%s is the recording itself", output);
}
