// Spells a path as its chain of fields. The caller frees each result.
//
//   static Shop.Cache.items → Dictionary<int, Order>._entries → Order
#ifndef CAMEO_REPORT_HEAP_PATH_TEXT_H
#define CAMEO_REPORT_HEAP_PATH_TEXT_H

#include "report/model/heap.h"

#define HEAP_ARROW " → "

/// From `first`, or the root if that is 0, down to `last`. If that is over `limit` steps, some
/// after the first are left out.
char *heap_path_text(const profile_heap *heap, uint32_t first, uint32_t last, size_t limit);

/// The same from the root to the field by which the `other` of `path` refers to it.
char *heap_path_other_text(const profile_heap *heap, uint32_t path, size_t limit);

#endif
