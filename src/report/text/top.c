// The `top` format: a heading, the losses, and the tables that suit the event.
#include "report/text/formats.h"

#include "report/text/caveats.h"
#include "report/text/counters.h"
#include "report/text/heap.h"
#include "report/text/requests.h"
#include "report/text/summary.h"
#include "report/text/tables.h"

void report_write_top(FILE *out, const profile *p, const report_options *options)
{
    report_write_heading(out, p, options->event);
    report_write_losses(out, p, options->event);
    const recording_event_info *info = &recording_events[options->event];
    if (options->event == RECORDING_EVENT_COUNTERS) {
        report_write_counter_tables(out, p, options->limit);
        return;
    }
    if (!info->has_stacks) {
        report_write_span_tables(out, p, options->event, options->limit);
        return;
    }
    if (options->event == RECORDING_EVENT_REQUEST) {
        report_write_requests(out, p, options);
        return;
    }
    if (options->event == RECORDING_EVENT_HEAP) {
        if (p->filtered) // which keeps stacks, and says nothing of what they retain
            report_write_methods(out, p, options->event, options->limit);
        else
            report_write_heap(out, p, options->limit);
        return;
    }
    bool has_routes = report_has_routes(p, options->event);
    if (p->by)
        report_write_labels(out, p, options->event, p->by, options->limit);
    // A service's awaits share their outer frames, which would fill the first screen; and all
    // native memory is in a few allocators.
    bool has_sites_first =
        options->event == RECORDING_EVENT_AWAIT || options->event == RECORDING_EVENT_NATIVEMEM;
    if (!has_sites_first)
        report_write_methods(out, p, options->event, options->limit);
    if (info->has_snapshots)
        report_write_snapshots(out, p, options->event);
    if (info->shows_sites || has_routes)
        report_write_sites(out, p, options->event, options->limit);
    if (has_sites_first)
        report_write_methods(out, p, options->event, options->limit);
    if (has_routes && !p->by)
        report_write_labels(out, p, options->event, RECORDING_LABEL_ROUTE, options->limit);
    if (info->has_holders)
        report_write_holders(out, p, options->event, options->limit);
}
