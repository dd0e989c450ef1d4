// Prints the table of an event's routes or threads.
#include "report/text/tables.h"

#include "report/model/tally.h"
#include "util/command/memory.h"
#include "util/command/units.h"

#include <ctype.h>
#include <stdlib.h>

void report_write_labels(FILE *out, const profile *p, recording_event event, const char *key,
                         size_t limit)
{
    const profile_event *e = &p->events[event];
    uint64_t *by_set = memory_new(p->label_set_count, sizeof *by_set);
    for (size_t i = 0; i < e->sample_count; i++)
        by_set[e->samples[i].labels] += e->samples[i].value;
    tally t = {0};
    for (size_t i = 0; i < p->label_set_count; i++)
        if (by_set[i])
            tally_add(&t, (uintptr_t)profile_root_name(p, &p->label_sets[i], key), by_set[i]);
    tally_rank(&t);
    if (t.count)
        fprintf(out, "\n%16s  %c%s\n", "Total", toupper((unsigned char)*key), key + 1);
    size_t shown = limit && limit < t.count ? limit : t.count;
    for (const tally_entry *it = t.entries; it < t.entries + shown; it++)
        fprintf(out, "%5.1f%% %9s  %s\n", units_percent(it->value, e->total),
                units_format(e->unit, it->value).text, (const char *)(uintptr_t)it->key);
    if (shown < t.count)
        fprintf(out, "%18s(and %s more)\n", "", units_format(UNIT_COUNT, t.count - shown).text);
    free(t.entries);
    free(by_set);
}
