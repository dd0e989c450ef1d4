// Finds the places in a heap where memory accumulates.
#ifndef CAMEO_REPORT_HEAP_RETAINERS_H
#define CAMEO_REPORT_HEAP_RETAINERS_H

#include "report/model/heap.h"

/// Objects that have accumulated, with what they hold and the collection that they are in. Its
/// members are paths, from the root down.
typedef struct {
    uint32_t holder; // the root or the object with the field that holds them
    uint32_t last;   // the objects to name
    uint32_t shared; // at or below the holder, objects that another path holds too; or 0
    uint32_t number; // as in `of_path`
    uint64_t size;
} heap_retainer;

typedef struct {
    heap_retainer *items; // by falling size; no path counts for two
    size_t count;
    uint32_t *of_path; // the number of the retainer that a path counts for, from 1; or 0
} heap_retainers;

/// `sizes` has the bytes that count for each path itself. Finds the `limit` largest retainers, or
/// all for 0; but none that is under a thousandth of the whole.
heap_retainers heap_retainers_find(const profile_heap *heap, const uint64_t *sizes, size_t limit);

void heap_retainers_free(heap_retainers *found);

/// Whether most of the `held` bytes at and below a path would outlive its parent, as they are also
/// held by its `other`.
bool heap_path_is_shared(const profile_heap *heap, uint32_t path, uint64_t held);

#endif
