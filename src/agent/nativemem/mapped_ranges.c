// Keeps the ranges in a sorted array.
#include "agent/nativemem/mapped_ranges.h"

#include <string.h>

size_t mapped_ranges_after(const mapped_ranges *set, uintptr_t address)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (set->ranges[middle].end > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void replace(mapped_ranges *set, size_t first, size_t end, const mapped_range *by,
                    size_t count)
{
    if (count != end - first)
        memmove(set->ranges + first + count, set->ranges + end, (set->count - end) * sizeof *by);
    set->count = set->count - (end - first) + count;
    for (size_t i = 0; i < count; i++)
        set->ranges[first + i] = by[i];
}

bool mapped_ranges_apply(mapped_ranges *set, mapping_change change)
{
    if (change.start >= change.end)
        return true;
    const mapped_range *old = set->ranges;
    size_t first = mapped_ranges_after(set, change.start), end = first;
    while (end < set->count && old[end].start < change.end)
        end++;

    mapped_range parts[3];
    size_t count = 0, room = MAPPED_RANGES_MAX - set->count + (end - first);
    if (first < end && old[first].start < change.start)
        parts[count++] = (mapped_range){old[first].start, change.start, .id = old[first].id};
    if (change.id)
        parts[count++] = (mapped_range){change.start, change.end, .id = change.id};
    if (first < end && old[end - 1].end > change.end)
        parts[count++] = (mapped_range){change.end, old[end - 1].end, .id = old[end - 1].id};
    replace(set, first, end, parts, count < room ? count : room);
    return count <= room;
}

mapped_range *mapped_ranges_next_part(mapped_ranges *set, mapping_change made, mapped_range *part)
{
    part = part ? part + 1 : set->ranges + mapped_ranges_after(set, made.start);
    for (; part < set->ranges + set->count && part->start < made.end; part++)
        if (part->id == made.id)
            return part;
    return NULL;
}

void mapped_ranges_remove(mapped_ranges *set, mapping_change made)
{
    for (mapped_range *part; (part = mapped_ranges_next_part(set, made, NULL)) != NULL;)
        replace(set, (size_t)(part - set->ranges), (size_t)(part - set->ranges) + 1, NULL, 0);
}
