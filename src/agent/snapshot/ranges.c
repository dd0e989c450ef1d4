// Asks the runtime for the ranges, and steps through their objects.
#include "agent/snapshot/ranges.h"

#include "agent/heap/method_table.h"
#include "agent/unwind/memory.h"

#include <stdlib.h>

// How the runtime's MethodTable begins.
typedef struct {
    uint32_t flags, base_size;
} class_start;

#define HAS_ELEMENTS UINT32_C(0x80000000) // and then their size is the low half of the flags
#define HAS_REFERENCES UINT32_C(0x01000000)

// An object begins with its class, and an array's length.
static uint64_t size_of(class_start type, const uintptr_t *object)
{
    uint64_t size = type.base_size;
    if (type.flags & HAS_ELEMENTS)
        size += (uint64_t)(uint16_t)type.flags * (uint32_t)object[1];
    return (size + sizeof *object - 1) & -sizeof *object;
}

// Where an object cannot be read, it counts as filling the rest of the range.
static uint64_t find_largest(cameo_generation_range range, uint64_t largest)
{
    uintptr_t end = range.start.value + range.length;
    for (uintptr_t at = range.start.value; at < end && end - at > largest;) {
        uintptr_t start[2];
        class_start type;
        if (!memory_read(at, start, sizeof start) || !memory_read(start[0], &type, sizeof type) ||
            !type.base_size)
            return end - at;
        uint64_t size = size_of(type, start);
        if (type.flags & HAS_REFERENCES && size > largest)
            largest = size;
        at += size;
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

bool ranges_is_frozen(cameo_object_id object)
{
    cameo_bool32 is_frozen = false;
    return cameo_succeeded(cameo_raw_is_frozen_object(object, &is_frozen)) && is_frozen;
}

// Free space is laid out as an array of bytes, of a class with no base.
static bool is_free_space(uintptr_t class_id)
{
    class_start type;
    return memory_read(class_id, &type, sizeof type) &&
           (type.flags & (HAS_ELEMENTS | UINT16_MAX)) == (HAS_ELEMENTS | 1) && type.base_size &&
           !method_table_parent(class_id);
}

uint64_t ranges_count_bytes(cameo_generation_range range, const hash_map *classes)
{
    static uintptr_t free_class;
    if (!range.length || ranges_is_frozen(range.start))
        return 0;
    uint64_t bytes = range.length;
    uintptr_t checked_class = 0;
    for (uintptr_t at = range.start.value; at < range.start.value + range.length;) {
        const uintptr_t *object = (const uintptr_t *)at;
        if (!object[0])
            break;
        if (object[0] != checked_class && object[0] != free_class &&
            !hash_map_get(classes, object[0])) {
            if (!is_free_space(object[0]))
                break;
            free_class = object[0];
        }
        checked_class = object[0];
        uint64_t size = size_of(*(const class_start *)object[0], object);
        bytes -= object[0] == free_class ? size : 0;
        at += size;
    }
    return bytes;
}

recording_heap_range *ranges_copy(cameo_scope *s)
{
    cameo_generation_range_list all = cameo_get_generation_bounds(s).value;
    recording_heap_range *ranges = all.count ? calloc(all.count + 1, sizeof *ranges) : NULL;
    size_t count = 0;
    CAMEO_FOR_EACH (cameo_generation_range, it, all)
        if (ranges && it.length && !ranges_is_frozen(it.start))
            ranges[count++] = (recording_heap_range){it.start.value, it.length, it.generation};
    return ranges;
}
