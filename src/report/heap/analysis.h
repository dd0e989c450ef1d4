// Turns the graph of a heap snapshot into the types and paths of a profile.
#ifndef CAMEO_REPORT_HEAP_ANALYSIS_H
#define CAMEO_REPORT_HEAP_ANALYSIS_H

#include "report/heap/graph.h"

/// Frees the names of `named`, and moves its graph into `heap`.
void heap_analyse(profile_heap *heap, named_graph *named);

#endif
