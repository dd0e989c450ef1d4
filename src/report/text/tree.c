// The `tree` format: who calls what, from the roots down, the largest total first.
#include "report/text/formats.h"

#include "report/model/totals.h"
#include "report/text/caveats.h"
#include "report/text/summary.h"
#include "util/command/units.h"

#include <stdlib.h>

enum {
    MAX_INDENT = 100 // levels; deeper rows give their depth as a number
};

static void write_row(FILE *out, const profile *p, const profile_event *e, const call_node *node,
                      size_t depth)
{
    fprintf(out, "%5.1f%% %9s %6.1f%%  %*s", units_percent(node->total, e->total),
            units_format(e->unit, node->total).text, units_percent(node->self, e->total),
            2 * (int)((depth < MAX_INDENT ? depth : MAX_INDENT) - 1), "");
    if (depth > MAX_INDENT)
        fprintf(out, "(%zu) ", depth);
    fprintf(out, "%s%s\n", p->functions[node->function].name, node->inlined ? " [inlined]" : "");
}

void report_write_tree(FILE *out, const profile *p, const report_options *options)
{
    const profile_event *e = &p->events[options->event];
    report_write_heading(out, p, options->event);
    report_write_losses(out, p, options->event);
    size_t count;
    call_node *nodes = totals_as_tree(p, options->event, &count);
    if (count > 1)
        fprintf(out, "\n%16s %7s  %s\n", "Total", "Self", "Name");
    size_t depth = 0;
    size_t hidden = count - 1;
    bool shown = true;
    for (uint32_t at = 0; (at = totals_next_node(nodes, at, shown, &depth));) {
        shown = units_percent(nodes[at].total, e->total) >= options->min_percent;
        if (shown)
            write_row(out, p, e, &nodes[at], depth);
        hidden -= shown;
    }
    if (hidden)
        fprintf(out, "%26s(and %s more, each under %g%%)\n", "",
                units_format(UNIT_COUNT, hidden).text, options->min_percent);
    free(nodes);
}
