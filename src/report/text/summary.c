// Prints the process and the amounts that were recorded, and the summary that ends `cameo record`.
#include "report/text/summary.h"

#include "report/text/caveats.h"
#include "report/text/requests.h"
#include "report/text/tables.h"
#include "util/command/units.h"
#include "util/utf8.h"

#include <inttypes.h>

enum {
    SUMMARY_ROWS = 10,
    LATER_SUMMARY_ROWS = 5,
    MAX_COMMAND = 200
};

static void write_process(FILE *out, const profile *p)
{
    const recording_process *process = &p->process;
    const char *command = *process->command ? process->command : p->path;
    int length = (int)utf8_whole_length(command, MAX_COMMAND);
    fprintf(out, "%.*s%s (pid %" PRIu32, length, command, command[length] ? "..." : "",
            process->pid);
    if (*process->runtime)
        fprintf(out, ", .NET %s", process->runtime);
    fprintf(out, "), %s for %s\n", process->attached ? "attached" : "recorded",
            units_format(UNIT_NANOSECONDS, p->duration).text);
}

void report_write_total(FILE *out, const profile *p, recording_event event)
{
    const profile_event *e = &p->events[event];
    bool are_requests = event == RECORDING_EVENT_REQUEST;
    uint64_t count = are_requests ? 0 : e->sample_count;
    for (size_t i = 0; are_requests && i < e->sample_count; i++)
        count += e->samples[i].count;
    fprintf(out, "%s in %s %s%s", units_format(e->unit, e->total).text,
            units_format(UNIT_COUNT, count).text, are_requests ? "request" : "sample",
            count == 1 ? "" : "s");
}

static void write_amount(FILE *out, const profile *p, recording_event event)
{
    const profile_event *e = &p->events[event];
    fprintf(out, "%s: ", e->name);
    report_write_total(out, p, event);
    if (e->period && recording_events[event].is_periodic)
        fprintf(out, " at %.0f Hz", 1e9 / (double)e->period);
    if (*e->how)
        fprintf(out, " (%s)", e->how);
    if (e->approximate)
        fputs(", approximate", out);
    if (p->filtered)
        fputs(", after filtering", out);
    else if (event == RECORDING_EVENT_CPU && p->cpu_time)
        fprintf(out, "; the OS counted %s", units_format(UNIT_NANOSECONDS, p->cpu_time).text);
    fputc('\n', out);
}

void report_write_heading(FILE *out, const profile *p, recording_event event)
{
    write_process(out, p);
    if (!recording_events[event].has_stacks)
        report_write_span_totals(out, p, event);
    else
        write_amount(out, p, event);
}

void report_write_summary(FILE *out, const profile *p)
{
    write_process(out, p);
    size_t rows = SUMMARY_ROWS;
    if (p->events[RECORDING_EVENT_REQUEST].recorded) {
        write_amount(out, p, RECORDING_EVENT_REQUEST);
        report_write_request_summary(out, p);
        fputc('\n', out);
        rows = LATER_SUMMARY_ROWS;
    }
    RECORDING_FOR_EACH_EVENT (event) {
        const recording_event_info *info = &recording_events[event];
        if (!p->events[event].recorded || !info->has_stacks || event == RECORDING_EVENT_REQUEST)
            continue;
        write_amount(out, p, event);
        (info->shows_sites ? report_write_sites : report_write_methods)(out, p, event, rows);
        fputc('\n', out);
        rows = LATER_SUMMARY_ROWS;
    }
    RECORDING_FOR_EACH_EVENT (event)
        if (p->events[event].recorded && !recording_events[event].has_stacks)
            report_write_span_totals(out, p, event);
    if (report_lost_nothing(p))
        fputs("lost: nothing\n", out);
    report_write_caveats(out, p, RECORDING_EVENT_NONE);
}
