// Reads the runtime's g_lowest_address and g_highest_address. No API gives them, but its table for
// debuggers points to one and then the other, and nothing else in its data looks like that.
#include "agent/counters/gc_range.h"

#include "agent/code/runtime_library.h"
#include "agent/heap/statics.h"

#include <string.h>

enum {
    ALIGNMENT = 1 << 20, // the smallest region
    MIN_SIZE = 16 << 20,
};

typedef struct {
    gc_range *range;
    size_t count; // of different ranges
} range_search;

static uintptr_t word_at(uintptr_t address)
{
    return *(const volatile uintptr_t *)address;
}

static void search_segment(uintptr_t first, uintptr_t end, void *context)
{
    range_search *search = context;
    gc_range *range = search->range;
    const uintptr_t word = sizeof(uintptr_t), last = end - word;
    for (uintptr_t at = (first + word - 1) / word * word; at + word <= last; at += word) {
        uintptr_t left = word_at(at), right = word_at(at + word);
        if (left < first || left > last || right < first || right > last || (left | right) % word)
            continue;
        uintptr_t low = word_at(left), high = word_at(right);
        bool fits = low && low <= range->object && range->object < high && high >> 56 == 0 &&
                    (low | high) % ALIGNMENT == 0 && high - low >= MIN_SIZE;
        if (fits && (low != range->start || high != range->end)) {
            range->start = low;
            range->end = high;
            range->variables[0] = left;
            range->variables[1] = right;
            search->count++;
        }
    }
}

static int is_segments_gc(struct dl_phdr_info *info, size_t size, void *unused)
{
    (void)size, (void)unused;
    return strstr(info->dlpi_name, "/libclrgc.so") != NULL;
}

static void search_runtime(gc_range *range)
{
    range_search search = {.range = range};
    struct dl_phdr_info runtime = runtime_library_find("libcoreclr.so");
    runtime_library_visit_data(&runtime, search_segment, &search);
    range->is_unusable = search.count != 1 || dl_iterate_phdr(is_segments_gc, NULL);
}

bool gc_range_find(cameo_scope *s, gc_range *range)
{
    if (!range->object && !range->is_unusable &&
        type_lookup_resolve(s, &range->type, "System.Private.CoreLib", "System.AppContext")) {
        range->object =
            heap_static_address(s, &range->type, heap_find_field(s, &range->type, "s_dataStore"));
        if (range->object)
            search_runtime(range);
    }
    // Only a GC with segments ever widens its range.
    return range->object && !range->is_unusable && word_at(range->variables[0]) == range->start &&
           word_at(range->variables[1]) == range->end;
}
