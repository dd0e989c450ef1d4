// Prints the table of functions, by the share of the samples that end in each.
#include "report/text/tables.h"

#include "report/model/totals.h"
#include "util/command/units.h"

#include <stdlib.h>
#include <string.h>

static void write_row(FILE *out, const profile *p, recording_event event, const function_total *row)
{
    const profile_event *e = &p->events[event];
    const char *counted = recording_events[event].counted;
    const profile_function *function = &p->functions[row->function];
    fprintf(out, "%5.1f%% %9s %6.1f%% %9s  %s%s", units_percent(row->self, e->total),
            units_format(e->unit, row->self).text, units_percent(row->total, e->total),
            units_format(e->unit, row->total).text, function->name,
            row->inlined ? " [inlined]" : "");
    if (function->kind == PROFILE_LEAF && e->unit == UNIT_BYTES && row->self_count)
        fprintf(out, " [%s %.*s]", units_format(UNIT_COUNT, row->self_count).text,
                (int)strlen(counted) - (row->self_count == 1), counted);
    fputc('\n', out);
}

void report_write_methods(FILE *out, const profile *p, recording_event event, size_t limit)
{
    size_t count;
    function_total *rows = totals_by_function(p, event, &count);
    if (count)
        fprintf(out, "\n%16s %17s  %s\n", "Self", "Total", "Name");
    size_t shown = limit && limit < count ? limit : count;
    for (size_t i = 0; i < shown; i++)
        write_row(out, p, event, &rows[i]);
    if (shown < count)
        fprintf(out, "%36s(and %s more)\n", "", units_format(UNIT_COUNT, count - shown).text);
    free(rows);
}
