// Adds up one site's samples by line, caller and route, and prints the largest of each.
#include "report/text/site_details.h"

#include "util/command/str.h"
#include "util/command/units.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MIN_PERCENT 10.0   // of the row, for an entry to be shown
#define WHOLE_PERCENT 94.5 // from which no share is given

enum {
    MAX_LINES = 2,
    MAX_ROUTES = 3
};

/// The document and line of the stack's last frame, or 0.
static uint64_t line_key(const profile *p, uint32_t stack)
{
    const profile_frame *frame = stack ? &p->frames[p->stacks[stack].frame] : NULL;
    return frame && frame->line && frame->document ? map_pair(frame->document, frame->line) : 0;
}

static bool is_in_own_library(const profile *p, const profile_function *function)
{
    static const char *const standard[] = {"libc.", "libc-", "ld-", "libstdc++.", "libc++", NULL};
    return function->kind == PROFILE_NATIVE && function->mapping != PROFILE_NONE &&
           !str_starts_with_any(p->mappings[function->mapping].name, standard);
}

/// The native function that the site calls, directly or through .NET or libc; with no site, the one
/// that the sample is in. PROFILE_NONE if there is none.
static uint32_t native_callee(const profile *p, uint32_t stack, uint32_t site)
{
    uint32_t found = PROFILE_NONE;
    for (; stack != site && (site || found == PROFILE_NONE); stack = p->stacks[stack].parent)
        if (is_in_own_library(p, &p->functions[profile_leaf(p, stack)]))
            found = profile_leaf(p, stack);
    return found;
}

void site_details_add(site_details *d, const profile *p, const profile_sample *sample,
                      uint32_t site, uint32_t caller)
{
    uint64_t line = line_key(p, site), caller_line = line_key(p, caller);
    if (line)
        tally_add(&d->lines, line, sample->value);
    if (caller_line && caller_line != line) // a lambda may be called from its own line
        tally_add(&d->callers, caller_line, sample->value);
    uint32_t native = d->shows_native ? native_callee(p, sample->stack, site) : PROFILE_NONE;
    if (native != PROFILE_NONE)
        tally_add(&d->natives, (uintptr_t)&p->functions[native], sample->value);
    const char *thread = p->threads[profile_thread_of(p, sample)].name;
    if (!site && *thread)
        tally_add(&d->threads, (uintptr_t)thread, sample->value);
    const char *route =
        profile_find_label(p, &p->label_sets[sample->labels], RECORDING_LABEL_ROUTE);
    if (route)
        tally_add(&d->routes, (uintptr_t)route, sample->value);
}

static void write_line(FILE *out, const profile *p, uint64_t key)
{
    fprintf(out, "%s:%" PRIu32, str_base_name(p->documents[(key >> 32) - 1].path), (uint32_t)key);
}

static void write_text(FILE *out, const profile *p, uint64_t key)
{
    (void)p;
    fputs((const char *)(uintptr_t)key, out);
}

static void write_native(FILE *out, const profile *p, uint64_t key)
{
    const profile_function *function = (const profile_function *)(uintptr_t)key;
    const char *library = p->mappings[function->mapping].name;
    fputs(function->name, out);
    if (!strstr(function->name, library))
        fprintf(out, " in %s", library);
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
    write_entries(out, p, " on thread ", &d->threads, count_shown(&d->threads, MAX_LINES, total),
                  total, write_text);
    size_t natives = count_shown(&d->natives, MAX_LINES, total);
    if (natives)
        fprintf(out, "\n%*s", indent, "");
    write_entries(out, p, "through ", &d->natives, natives, total, write_native);
    if (callers || routes || has_many_routes)
        fprintf(out, "\n%*s", indent, "");
    write_entries(out, p, "from ", &d->callers, callers, total, write_line);
    write_entries(out, p, before_routes, &d->routes, routes, total, write_text);
    if (has_many_routes)
        fprintf(out, "%s%zu routes", before_routes, d->routes.count);
    fputc('\n', out);
}
