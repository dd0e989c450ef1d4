// Adds up one site's samples by line, caller and route, and prints the largest of each.
#include "report/text/site_details.h"

#include "util/command/str.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>

#define MIN_PERCENT 10.0   // of the row, for an entry to be shown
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

/// Ranks the tally, and returns how many of its entries to show.
static size_t count_shown(tally *t, size_t limit, uint64_t total)
{
    tally_rank(t);
    size_t count = 0;
    while (count < t->count && count < limit &&
           units_percent(t->entries[count].value, total) >= MIN_PERCENT)
        count++;
    return count;
}

static void write_entries(FILE *out, const profile *p, const char *before, const tally *t,
                          size_t count, uint64_t total,
                          void (*write)(FILE *, const profile *, uint64_t))
{
    for (size_t i = 0; i < count; i++) {
        double percent = units_percent(t->entries[i].value, total);
        fputs(i ? ", " : before, out);
        write(out, p, t->entries[i].key);
        if (percent < WHOLE_PERCENT)
            fprintf(out, " (%.0f%%)", percent);
    }
    free(t->entries);
}

void site_details_write(FILE *out, site_details *d, const profile *p, uint64_t total, int indent)
{
    size_t lines = count_shown(&d->lines, MAX_LINES, total);
    size_t callers = count_shown(&d->callers, MAX_LINES, total);
    size_t routes = count_shown(&d->routes, MAX_ROUTES, total);
    bool has_many_routes = !routes && d->routes.count > MAX_ROUTES;
    const char *before_routes = callers ? "; for " : "for ";
    write_entries(out, p, " at ", &d->lines, lines, total, write_line);
    if (callers || routes || has_many_routes)
        fprintf(out, "\n%*s", indent, "");
    write_entries(out, p, "from ", &d->callers, callers, total, write_line);
    write_entries(out, p, before_routes, &d->routes, routes, total, write_route);
    if (has_many_routes)
        fprintf(out, "%s%zu routes", before_routes, d->routes.count);
    fputc('\n', out);
}
