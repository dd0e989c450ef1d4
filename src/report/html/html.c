// The html format: one page that holds the viewer and every event of a recording.
#include "report/html/html.h"
#include "report/html/html_counters.h"
#include "report/html/html_elapsed.h"
#include "report/html/html_heap.h"
#include "report/text/caveats.h"
#include "report/text/counters.h"
#include "util/command/units.h"

#include <stdlib.h>
#include <time.h>

#define SECOND UINT64_C(1000000000)

static void write_process_facts(json *j, const recording_process *process)
{
    if (*process->runtime)
        html_write_text(j, ".NET %s %s", process->runtime, process->arch);
    if (process->pid)
        html_write_text(j, "%s %u", process->attached ? "attached to process" : "process",
                        process->pid);
    time_t start = (time_t)(process->start_time / SECOND);
    struct tm parts;
    char date[64];
    if (start && gmtime_r(&start, &parts) && strftime(date, sizeof date, "%F %R UTC", &parts))
        json_string(j, NULL, date);
}

static void write_facts(json *j, const profile *p)
{
    json_begin_array(j, "facts");
    if (p->events[RECORDING_EVENT_HEAP].recorded)
        html_write_heap_facts(j, p);
    else
        html_write_text(j, "%s recorded", units_format(UNIT_NANOSECONDS, p->duration).text);
    if (p->filtered)
        json_string(j, NULL, "filtered");
    RECORDING_FOR_EACH_EVENT (kind) {
        const profile_event *event = &p->events[kind];
        if (event->recorded && event->period && recording_events[kind].is_periodic)
            html_write_text(j, "%s at %.0f Hz", event->name,
                            (double)SECOND / (double)event->period);
    }
    write_process_facts(j, &p->process);
    uint64_t lost = 0;
    for (size_t i = 0; i < p->loss_count; i++)
        lost += p->losses[i].count;
    if (lost > 0)
        html_write_text(j, "%s lost or cut", units_format(UNIT_COUNT, lost).text);
    if (report_unsampled_time(p))
        html_write_text(j, "%s of CPU time lost",
                        units_format(UNIT_NANOSECONDS, report_unsampled_time(p)).text);
    if (report_lost_nothing(p) && !p->events[RECORDING_EVENT_HEAP].recorded)
        json_string(j, NULL, "nothing lost");
    json_end_array(j);
}

static void write_names(json *j, const profile *p)
{
    json_begin_array(j, "methods");
    for (uint32_t function = 0; function < p->function_count; function++)
        html_write_method(j, p, function);
    json_end_array(j);
    json_begin_array(j, "threads");
    for (size_t i = 0; i < p->thread_count; i++) {
        json_begin_object(j, NULL);
        json_integer(j, "id", p->threads[i].tid);
        json_string(j, "name", p->threads[i].name);
        json_end_object(j);
    }
    json_end_array(j);
}

static void write_events(json *j, const profile *p, html_buckets buckets)
{
    html_requests requests = html_choose_requests(p, buckets.width);
    html_groups groups = html_choose_groups(p, &requests, buckets.width);
    html_rows rows[RECORDING_EVENT_COUNT + 1] = {0}, *elapsed = &rows[RECORDING_EVENT_COUNT];
    RECORDING_FOR_EACH_EVENT (event)
        rows[event] = html_sum_rows(p, event, &groups, buckets);
    *elapsed = html_sum_elapsed(p, &requests, &groups, buckets);
    html_write_groups(j, &groups);
    html_free_groups(&groups);
    html_stacks stacks = {0};
    html_renumber_stacks(&stacks, p, NULL, rows, RECORDING_EVENT_COUNT + 1);
    html_write_stacks(j, &stacks);
    if (p->events[RECORDING_EVENT_REQUEST].recorded) {
        html_write_requests(j, p, &requests);
        json_begin_object(j, "elapsed");
        html_write_rows(j, elapsed->rows, elapsed->count);
        json_end_object(j);
    }
    free(elapsed->rows);
    html_free_requests(&requests);
    json_begin_array(j, "events");
    RECORDING_FOR_EACH_EVENT (event) {
        if (p->events[event].recorded && recording_events[event].has_stacks)
            html_write_event(j, p, event, &rows[event]);
        free(rows[event].rows);
        free(rows[event].snapshots);
    }
    json_end_array(j);
}

static void write_spans(json *j, const char *key, const profile *p, recording_span_kind kind)
{
    json_begin_array(j, key);
    for (size_t i = 0; i < p->span_count; i++) {
        const profile_span *span = &p->spans[i];
        if (span->kind != kind)
            continue;
        json_begin_object(j, NULL);
        json_integer(j, "start", span->start);
        json_integer(j, "duration", span->duration);
        json_string(j, kind == RECORDING_SPAN_JIT ? "method" : "reason", span->name);
        if (kind == RECORDING_SPAN_JIT)
            json_string(j, "tier", recording_tier_name(span->tier));
        if (kind == RECORDING_SPAN_GC) {
            json_integer(j, "generation", span->generation);
            json_bool(j, "background", span->background);
            json_integer(j, "heap", span->heap_after);
        }
        json_end_object(j);
    }
    json_end_array(j);
}

void report_write_html(FILE *out, const profile *p, const report_options *options)
{
    html_buckets buckets = html_choose_buckets(p);
    bool requests_first = !options->event_chosen && p->requests.count > 0;
    json j =
        html_begin_page(out, p, requests_first ? RECORDING_EVENT_REQUEST : options->event, buckets);
    json_string(&j, "by", p->by ? p->by : "");
    json_bool(&j, "opensOnSpans", !recording_events[options->event].has_stacks);
    write_facts(&j, p);
    json_begin_array(&j, "warnings");
    html_write_warnings(&j, p, RECORDING_EVENT_NONE, "");
    counter_findings found = report_counter_findings(p, 0);
    if (found.throttling)
        json_string(&j, NULL, found.throttling);
    if (found.outside_growth)
        json_string(&j, NULL, found.outside_growth);
    json_end_array(&j);
    write_names(&j, p);
    write_events(&j, p, buckets);
    if (p->events[RECORDING_EVENT_HEAP].recorded) {
        html_write_heap_types(&j, &p->heap, NULL);
    } else if (p->events[RECORDING_EVENT_GC].recorded) {
        write_spans(&j, "collections", p, RECORDING_SPAN_GC);
        write_spans(&j, "pauses", p, RECORDING_SPAN_PAUSE);
    }
    if (p->events[RECORDING_EVENT_JIT].recorded)
        write_spans(&j, "compilations", p, RECORDING_SPAN_JIT);
    if (p->counter_count)
        html_write_counters(&j, p, buckets);
    html_end_page(out, &j);
}
