// Joins the types and paths of two heap snapshots.
#ifndef CAMEO_REPORT_HEAP_COMPARISON_H
#define CAMEO_REPORT_HEAP_COMPARISON_H

#include "report/model/heap.h"

/// The later heap, and at the end of its types and paths those that only the earlier one has, with
/// no objects. Its text belongs to the two profiles.
typedef struct {
    profile_heap after;
    heap_amount *type_before, *path_before;
} heap_comparison;

heap_comparison heap_compare(const profile_heap *before, const profile_heap *after);

void heap_comparison_free(heap_comparison *c);

#endif
