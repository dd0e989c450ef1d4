// Prints the process and the amounts that were recorded, and the summary that ends `cameo record`.
#include "report/text/summary.h"

#include "report/text/caveats.h"
#include "report/text/counters.h"
#include "report/text/heap.h"
#include "report/text/requests.h"
#include "report/text/tables.h"
#include "util/command/memory.h"
#include "util/command/units.h"
#include "util/utf8.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SUMMARY_ROWS = 10,
    LATER_SUMMARY_ROWS = 5,
    FEW_ROWS = 3,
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
    const char *noun = event == RECORDING_EVENT_REQUEST ? "request"
                       : event == RECORDING_EVENT_HEAP  ? "object"
                                                        : "sample";
    uint64_t count = 0;
    for (size_t i = 0; i < e->sample_count; i++)
        count += profile_samples_in(event, &e->samples[i]);
    fprintf(out, "%s in %s %s%s", units_format(e->unit, e->total).text,
            units_format(UNIT_COUNT, count).text, noun, count == 1 ? "" : "s");
}

/// False if the event has no async samples.
static bool write_followed_share(FILE *out, const profile *p, recording_event event)
{
    profile_chain_counts chains =
        p->physical ? (profile_chain_counts){0} : profile_count_chains(p, event);
    size_t count = chains.followed + chains.broken;
    if (!count)
        return false;
    size_t tenths = chains.followed * 1000 / count; // rounded down, so that 100% means all
    fprintf(out, "async: %zu.%zu%% of %s async sample%s followed to the outermost awaiter\n",
            tenths / 10, tenths % 10, units_format(UNIT_COUNT, count).text, count == 1 ? "" : "s");
    return true;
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

bool report_has_routes(const profile *p, recording_event event)
{
    const profile_event *e = &p->events[event];
    for (size_t i = 0; !p->physical && p->other_label_count && i < e->sample_count; i++)
        if (profile_find_label(p, &p->label_sets[e->samples[i].labels], RECORDING_LABEL_ROUTE))
            return true;
    return false;
}

void report_write_heading(FILE *out, const profile *p, recording_event event)
{
    write_process(out, p);
    if (event == RECORDING_EVENT_COUNTERS)
        report_write_counter_totals(out, p);
    else if (!recording_events[event].has_stacks)
        report_write_span_totals(out, p, event);
    else
        write_amount(out, p, event);
    write_followed_share(out, p, event);
}

static void write_some_sites(FILE *out, const profile *p, recording_event event, bool in_requests)
{
    const profile_event *all = &p->events[event];
    profile part = *p;
    profile_event *e = &part.events[event];
    *e = (profile_event){all->name, all->unit, .how = ""};
    for (size_t i = 0; i < all->sample_count; i++) {
        const profile_label_set *labels = &p->label_sets[all->samples[i].labels];
        if ((profile_find_label(p, labels, RECORDING_LABEL_ROUTE) != NULL) == in_requests) {
            APPEND(e->samples, e->sample_count, all->samples[i]);
            e->total += all->samples[i].value;
        }
    }
    fprintf(out, "%s %s requests: %s\n", all->name, in_requests ? "in" : "outside",
            units_format(e->unit, e->total).text);
    report_write_sites(out, &part, event, FEW_ROWS);
    free(e->samples);
}

static void summarize_stacks(FILE *out, const profile *p, recording_event event, bool is_first)
{
    bool has_requests = p->requests.count, has_routes = report_has_routes(p, event);
    size_t rows = is_first && !has_routes ? SUMMARY_ROWS : LATER_SUMMARY_ROWS;
    bool has_own_lines = has_routes || (!p->physical && p->document_count);
    if (event == RECORDING_EVENT_HEAP) {
        report_write_heap_summary(out, p);
    } else if (has_requests && event == RECORDING_EVENT_CPU) { // the request tables have the rest
        write_some_sites(out, p, event, false);
    } else if (has_requests && has_routes && event == RECORDING_EVENT_WALL) { // the rest is idle
        write_some_sites(out, p, event, true);
    } else if (recording_events[event].shows_sites) {
        report_write_sites(out, p, event, has_requests ? FEW_ROWS : rows);
    } else {
        report_write_methods(out, p, event, rows);
        if (has_own_lines)
            report_write_sites(out, p, event, has_routes ? rows : FEW_ROWS);
    }
    if (is_first && has_routes && !has_requests)
        report_write_labels(out, p, event, RECORDING_LABEL_ROUTE, SUMMARY_ROWS);
}

void report_write_summary(FILE *out, const profile *p, uint32_t named)
{
    write_process(out, p);
    bool is_first = !p->requests.count;
    if (!is_first) {
        write_amount(out, p, RECORDING_EVENT_REQUEST);
        report_write_request_summary(out, p);
        fputc('\n', out);
    }
    bool has_routes = false, gave_share = false;
    RECORDING_FOR_EACH_EVENT (event) {
        if (!p->events[event].recorded || !recording_events[event].has_stacks ||
            event == RECORDING_EVENT_REQUEST)
            continue;
        if (p->requests.count && !(named >> event & 1) && event != RECORDING_EVENT_CPU)
            continue;
        write_amount(out, p, event);
        gave_share = gave_share || write_followed_share(out, p, event);
        summarize_stacks(out, p, event, is_first);
        fputc('\n', out);
        has_routes |= report_has_routes(p, event);
        is_first = false;
    }
    RECORDING_FOR_EACH_EVENT (event)
        if (p->events[event].recorded && !recording_events[event].has_stacks &&
            event != RECORDING_EVENT_COUNTERS)
            report_write_span_totals(out, p, event);
    if (p->counter_count && named >> RECORDING_EVENT_COUNTERS & 1)
        report_write_counter_totals(out, p);
    if (p->events[RECORDING_EVENT_REQUEST].recorded && !p->requests.count)
        fputs("request: none; only those that Kestrel serves are recorded\n", out);
    if (report_lost_nothing(p))
        fputs("lost: nothing\n", out);
    report_write_caveats(out, p, RECORDING_EVENT_NONE);
    if (has_routes && !p->events[RECORDING_EVENT_REQUEST].recorded)
        fputs("For how long each route takes, and what it waits for, record with -e request.\n",
              out);
    if (p->requests.count)
        fputs("`cameo report FILE -e request` explains the slowest requests; the file also has "
              "alloc, await and wall.\n",
              out);
}
