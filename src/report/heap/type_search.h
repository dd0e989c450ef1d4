// Finds the types of a heap that a user's spelling stands for.
#ifndef CAMEO_REPORT_HEAP_TYPE_SEARCH_H
#define CAMEO_REPORT_HEAP_TYPE_SEARCH_H

#include "report/model/heap.h"

/// For each type, whether it is among those that match `text` most closely: by its whole name, by
/// that less namespaces, by that less type arguments, or as a pattern (see pattern_matches). Letter
/// case and spaces do not count, and System.Byte is byte. The caller frees them.
bool *heap_search_types(const profile_heap *heap, const char *text, size_t *count);

#endif
