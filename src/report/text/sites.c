// Adds up samples by leaf and call site, and prints the largest.
#include "report/text/tables.h"

#include "report/model/sites.h"
#include "report/text/site_details.h"
#include "util/command/map.h"
#include "util/command/memory.h"
#include "util/command/units.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint32_t leaf, site; // functions; `site` may be PROFILE_NONE
    uint64_t value, count, earlier;
} row;

typedef struct {
    row *rows;
    size_t count;
    index_map by_key;
} table;

static row row_of(const profile *p, const uint32_t *sites, uint32_t stack)
{
    uint32_t leaf = profile_leaf(p, stack);
    if (p->functions[leaf].kind != PROFILE_LEAF)
        leaf = PROFILE_NONE;
    return (row){leaf, .site = sites[stack] ? profile_leaf(p, sites[stack]) : PROFILE_NONE};
}

static row *site_row(table *t, const profile *p, const uint32_t *sites, uint32_t stack)
{
    row r = row_of(p, sites, stack);
    uint32_t index = map_intern(&t->by_key, map_pair(r.leaf, r.site), (uint32_t)t->count);
    if (index == t->count)
        APPEND(t->rows, t->count, r);
    return &t->rows[index];
}

static int by_descending_value(const void *left, const void *right)
{
    const row *a = left, *b = right;
    if (a->value != b->value)
        return COMPARE(b->value, a->value);
    return COMPARE(map_pair(a->site, a->leaf), map_pair(b->site, b->leaf));
}

/// Sorts the rows, and returns how many to show.
static size_t rank(table *t, size_t limit)
{
    map_free(&t->by_key);
    memory_sort(t->rows, t->count, sizeof *t->rows, by_descending_value);
    while (t->count && !t->rows[t->count - 1].value)
        t->count--;
    return limit && limit < t->count ? limit : t->count;
}

static void write_growth(FILE *out, value_unit unit, const row *r)
{
    char text[sizeof(units_text) + 1];
    bool grew = r->value >= r->earlier;
    snprintf(text, sizeof text, "%c%s", grew ? '+' : '-',
             units_format(unit, grew ? r->value - r->earlier : r->earlier - r->value).text);
    fprintf(out, " %10s", text);
}

static void write_site_name(FILE *out, const profile *p, recording_event event, const row *r)
{
    fputs("  ", out);
    if (event != RECORDING_EVENT_CPU)
        fprintf(out, "%s in ", r->leaf == PROFILE_NONE ? "[running]" : p->functions[r->leaf].name);
    fputs(r->site == PROFILE_NONE ? "native code" : p->functions[r->site].name, out);
}

/// For each of the table's first `count` rows. The physical view has none.
static site_details *find_details(const profile *p, recording_event event, const uint32_t *sites,
                                  const table *t, size_t count)
{
    const profile_event *e = &p->events[event];
    site_details *details = memory_new(count, sizeof *details);
    if (p->physical ||
        (!p->document_count && !p->other_label_count && event != RECORDING_EVENT_NATIVEMEM))
        return details;
    index_map shown = {0};
    for (uint32_t i = 0; i < count; i++) {
        map_set(&shown, map_pair(t->rows[i].leaf, t->rows[i].site), i);
        details[i].shows_native = event == RECORDING_EVENT_NATIVEMEM;
    }
    uint32_t *callers = sites_callers(p, sites);
    for (size_t i = 0; i < e->sample_count; i++) {
        row r = row_of(p, sites, e->samples[i].stack);
        uint32_t at = map_get(&shown, map_pair(r.leaf, r.site)), site = sites[e->samples[i].stack];
        if (at != MAP_ABSENT)
            site_details_add(&details[at], p, &e->samples[i], site, callers[site]);
    }
    free(callers);
    map_free(&shown);
    return details;
}

/// The snapshot halfway through. Growth is counted from there, because anything that is replaced
/// now and then seems to grow at first: its older objects were never sampled.
static const profile_snapshot *halfway(const profile_event *e)
{
    const profile_snapshot *first = e->snapshots, *found = first + e->snapshot_count - 1;
    uint64_t middle = first->time + (found->time - first->time) / 2;
    while (found->time > middle)
        found--;
    return found;
}

void report_write_sites(FILE *out, const profile *p, recording_event event, size_t limit)
{
    const profile_event *e = &p->events[event];
    uint32_t *sites = sites_by_stack(p);
    table t = {0};
    for (size_t i = 0; i < e->sample_count; i++) {
        row *r = site_row(&t, p, sites, e->samples[i].stack);
        r->value += e->samples[i].value;
        r->count += e->samples[i].count;
    }
    const profile_snapshot *earlier = e->snapshot_count > 1 ? halfway(e) : NULL;
    for (size_t i = 0; earlier && i < earlier->sample_count; i++)
        site_row(&t, p, sites, earlier->samples[i].stack)->earlier += earlier->samples[i].value;

    // Where the count says more than the value: it is neither the value itself nor a clock's ticks.
    char counted[32] = "";
    if (e->unit != UNIT_COUNT && strcmp(recording_events[event].counted, "samples") != 0)
        snprintf(counted, sizeof counted, "%s", recording_events[event].counted);
    *counted = (char)toupper((unsigned char)*counted);
    size_t shown = rank(&t, limit);
    site_details *details = find_details(p, event, sites, &t, shown);
    if (shown)
        fprintf(out, "\n%16s%s%*s  Site\n", "Total", earlier ? "   2nd half" : "",
                *counted ? 13 : 0, counted);
    for (size_t i = 0; i < shown; i++) {
        const row *r = &t.rows[i];
        fprintf(out, "%5.1f%% %9s", units_percent(r->value, e->total),
                units_format(e->unit, r->value).text);
        if (earlier)
            write_growth(out, e->unit, r);
        if (*counted)
            fprintf(out, " %12s", units_format(UNIT_COUNT, r->count).text);
        write_site_name(out, p, event, r);
        site_details_write(out, &details[i], p, r->value,
                           20 + (earlier ? 11 : 0) + (*counted ? 13 : 0));
    }
    free(details);
    free(t.rows);
    free(sites);
}
