// Adds up one site's samples by line, caller and route, and prints the largest of each.
#include "report/text/site_details.h"

#include "util/command/str.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>

#define MIN_PERCENT 10.0   // of the row, for any but the largest
#define WHOLE_PERCENT 95.0 // from which no share is given

enum {
    MAX_LINES = 2,
    MAX_ROUTES = 3
};

static void add_line(tally *t, const profile *p, uint32_t stack, uint64_t value)
{
    const profile_frame *frame = stack ? &p->frames[p->stacks[stack].frame] : NULL;
    if (frame && frame->line && frame->document)
        tally_add(t, map_pair(frame->document, frame->line), value);
}

void site_details_add(site_details *d, const profile *p, const profile_sample *sample,
                      uint32_t site, uint32_t caller)
{
    add_line(&d->lines, p, site, sample->value);
    add_line(&d->callers, p, caller, sample->value);
    const char *route =
        profile_find_label(p, &p->label_sets[sample->labels], RECORDING_LABEL_ROUTE);
    if (route)
        tally_add(&d->routes, (uintptr_t)route, sample->value);
}

static void write_line(FILE *out, const profile *p, uint64_t key)
{
    fprintf(out, "%s:%" PRIu32, str_base_name(p->documents[(key >> 32) - 1].path), (uint32_t)key);
}

static void write_route(FILE *out, const profile *p, uint64_t key)
{
    (void)p;
    fputs((const char *)(uintptr_t)key, out);
}

static void write_largest(FILE *out, const profile *p, const char *before, tally *t, size_t limit,
                          uint64_t total, void (*write)(FILE *, const profile *, uint64_t))
{
    tally_rank(t);
    for (size_t i = 0; i < t->count && i < limit; i++) {
        double percent = units_percent(t->entries[i].value, total);
        if (i && percent < MIN_PERCENT)
            break;
        fputs(i ? ", " : before, out);
        write(out, p, t->entries[i].key);
        if (percent < WHOLE_PERCENT)
            fprintf(out, " (%.0f%%)", percent);
    }
    free(t->entries);
}

void site_details_write(FILE *out, site_details *d, const profile *p, uint64_t total, int indent)
{
    write_largest(out, p, " at ", &d->lines, MAX_LINES, total, write_line);
    if (d->callers.count || d->routes.count)
        fprintf(out, "\n%*s", indent, "");
    write_largest(out, p, "from ", &d->callers, MAX_LINES, total, write_line);
    write_largest(out, p, d->callers.count ? "; for " : "for ", &d->routes, MAX_ROUTES, total,
                  write_route);
    fputc('\n', out);
}
