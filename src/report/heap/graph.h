// Builds the object graph of a heap snapshot from its records.
#ifndef CAMEO_REPORT_HEAP_GRAPH_H
#define CAMEO_REPORT_HEAP_GRAPH_H

#include "report/heap/named_graph.h"

#define HEAP_MAX_OBJECTS 2000000000
#define HEAP_MAX_REFERENCES 2000000000

/// Also counts the objects of each type and generation in the profile's heap. Returns NULL, or the
/// end of a sentence that says why the records make no graph. The caller frees `named` either way.
const char *heap_graph_build(named_graph *named, profile *p, heap_recorded *recorded,
                             const catalog *strings, const profile_options *options);

/// Frees all but the graph.
void heap_graph_free_names(named_graph *named);

#endif
