// Draws an event's snapshots as a bar chart.
#include "report/text/tables.h"

#include "util/command/units.h"

enum {
    MAX_ROWS = 10,
    BAR_WIDTH = 40
};

void report_write_snapshots(FILE *out, const profile *p, recording_event event)
{
    const profile_event *e = &p->events[event];
    uint64_t largest = 0;
    for (size_t i = 0; i < e->snapshot_count; i++)
        largest = e->snapshots[i].total > largest ? e->snapshots[i].total : largest;
    size_t rows = e->snapshot_count < MAX_ROWS ? e->snapshot_count : MAX_ROWS;
    bool has_heap = event != RECORDING_EVENT_NATIVEMEM;
    if (rows)
        fprintf(out, "\n%9s%s\n", "At", has_heap ? " Whole heap      Live" : "      Held");
    for (size_t i = 0; i < rows; i++) {
        const profile_snapshot *s =
            &e->snapshots[rows > 1 ? i * (e->snapshot_count - 1) / (rows - 1) : 0];
        fprintf(out, "%9s", units_format(UNIT_NANOSECONDS, s->time).text);
        if (has_heap)
            fprintf(out, " %10s", units_format(UNIT_BYTES, s->heap_size).text);
        fprintf(out, " %9s", units_format(e->unit, s->total).text);
        int width = (int)(units_percent(s->total, largest) * BAR_WIDTH / 100 + 0.5);
        for (int x = 0; x < width; x++)
            fputs(x ? "#" : "  #", out);
        fputc('\n', out);
    }
}
