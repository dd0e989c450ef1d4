// Groups the objects of a graph by the chain of fields that leads to each.
#ifndef CAMEO_REPORT_HEAP_PATHS_H
#define CAMEO_REPORT_HEAP_PATHS_H

#include "report/heap/named_graph.h"

/// Makes the heap's paths, but for their shared and retained sizes, and sets the graph's `paths`.
void heap_paths_find(profile_heap *heap, named_graph *named);

#endif
