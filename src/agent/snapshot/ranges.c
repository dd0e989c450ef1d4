// Asks the runtime for the ranges, and steps through the objects of those that hold large ones.
#include "agent/snapshot/ranges.h"

#include "agent/unwind/memory.h"

#include <stdlib.h>

// How the runtime's MethodTable begins.
typedef struct {
    uint32_t flags, base_size;
} class_start;

#define HAS_ELEMENTS UINT32_C(0x80000000) // and then their size is the low half of the flags
#define HAS_REFERENCES UINT32_C(0x01000000)

// Where an object cannot be read, it counts as filling the rest of the range.
static uint64_t find_largest(cameo_generation_range range, uint64_t largest)
{
    uintptr_t end = range.start.value + range.length;
    for (uintptr_t at = range.start.value; at < end && end - at > largest;) {
        uintptr_t start[2]; // the class, and an array's length
        class_start type;
        if (!memory_read(at, start, sizeof start) || !memory_read(start[0], &type, sizeof type) ||
            !type.base_size)
            return end - at;
        uint64_t size = type.base_size;
        if (type.flags & HAS_ELEMENTS)
            size += (uint64_t)(uint16_t)type.flags * (uint32_t)start[1];
        if (type.flags & HAS_REFERENCES && size > largest)
            largest = size;
        at += (size + sizeof at - 1) & -sizeof at;
    }
    return largest;
}

heap_sizes ranges_measure(cameo_scope *s)
{
    heap_sizes sizes = {0};
    CAMEO_FOR_EACH (cameo_generation_range, range, cameo_get_generation_bounds(s).value) {
        sizes.total += range.length;
        if ((uint32_t)range.generation >= RECORDING_HEAP_LARGE)
            sizes.largest_with_references = find_largest(range, sizes.largest_with_references);
    }
    return sizes;
}

recording_heap_range *ranges_copy(cameo_scope *s)
{
    cameo_generation_range_list collected = cameo_get_generation_bounds(s).value;
    cameo_heap_range_list frozen = cameo_get_non_gc_heap_bounds(s).value;
    recording_heap_range *ranges =
        collected.count ? calloc(collected.count + frozen.count + 1, sizeof *ranges) : NULL;
    size_t count = 0;
    CAMEO_FOR_EACH (cameo_generation_range, it, collected)
        if (ranges && it.length)
            ranges[count++] = (recording_heap_range){it.start.value, it.length, it.generation};
    CAMEO_FOR_EACH (cameo_heap_range, it, frozen)
        if (ranges && it.length)
            ranges[count++] =
                (recording_heap_range){it.start.value, it.length, RECORDING_HEAP_FROZEN};
    return ranges;
}
