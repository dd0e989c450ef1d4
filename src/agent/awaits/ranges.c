// Asks the runtime for its generations' bounds, or reads the process's mappings.
#include "agent/awaits/ranges.h"

#include "agent/code/mappings.h"

#include <stdlib.h>

enum {
    MIN_REGION_SIZE = 1 << 20
};

static void add(generation_ranges *ranges, generation_range range)
{
    if (range.start < range.end && ranges->count < RANGES_MAX)
        ranges->items[ranges->count++] = range;
}

// The GC commits each region from its start.
static void add_mapping(const mapping *m, void *ranges)
{
    if (m->is_anonymous_data && m->start % MIN_REGION_SIZE == 0)
        add(ranges, (generation_range){m->start, m->start, m->end, 0});
}

static int by_start(const void *left, const void *right)
{
    const generation_range *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

void ranges_read(cameo_scope *s, bool has_collected, generation_ranges *ranges)
{
    ranges->count = 0;
    if (!has_collected) {
        mappings_visit(add_mapping, ranges);
        return;
    }
    cameo_mark mark = cameo_scope_mark(s);
    cameo_generation_range_list list = cameo_get_generation_bounds(s).value;
    for (const cameo_generation_range *r = list.items; r < list.items + list.count; r++) {
        uintptr_t start = r->start.value, length = r->generation ? r->length : r->reserved_length;
        if ((unsigned)r->generation <= RANGES_OLDEST)
            add(ranges,
                (generation_range){start, start + r->length, start + length, r->generation});
    }
    cameo_scope_reset(s, mark);
    qsort(ranges->items, ranges->count, sizeof *ranges->items, by_start);
}

const generation_range *ranges_from(const generation_ranges *ranges, uintptr_t address)
{
    size_t low = 0, high = ranges->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ranges->items[middle].end > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low < ranges->count ? &ranges->items[low] : NULL;
}

unsigned ranges_generation(const generation_ranges *ranges, uintptr_t address)
{
    const generation_range *range = ranges_from(ranges, address);
    return range && range->start <= address ? range->generation : 0;
}
