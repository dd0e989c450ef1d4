// Adds up waits by the thread that held the lock, and prints the largest.
#include "report/text/tables.h"

#include "util/command/memory.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const profile_thread *holder;
    uint64_t value, count;
} row;

static int by_descending_value(const void *left, const void *right)
{
    const row *a = left, *b = right;
    return a->value != b->value ? COMPARE(b->value, a->value) : COMPARE(a->holder, b->holder);
}

void report_write_holders(FILE *out, const profile *p, recording_event event, size_t limit)
{
    const profile_event *e = &p->events[event];
    row *rows = memory_new(p->thread_count, sizeof *rows);
    for (size_t i = 0; i < e->sample_count; i++) {
        const profile_sample *s = &e->samples[i];
        if (s->holder == PROFILE_NONE)
            continue;
        row *r = &rows[s->holder];
        *r = (row){&p->threads[s->holder], r->value + s->value, r->count + s->count};
    }
    memory_sort(rows, p->thread_count, sizeof *rows, by_descending_value);
    size_t shown = limit && limit < p->thread_count ? limit : p->thread_count;
    for (const row *r = rows; r < rows + shown && r->value; r++) {
        if (r == rows)
            fprintf(out, "\n%16s %12s  %s\n", "Waited", "Waits", "For a lock held by");
        fprintf(out, "%5.1f%% %9s %12s  %s%s(thread %" PRIu32 ")\n",
                units_percent(r->value, e->total), units_format(e->unit, r->value).text,
                units_format(UNIT_COUNT, r->count).text, r->holder->name,
                *r->holder->name ? " " : "", r->holder->tid);
    }
    free(rows);
}
