// Adds a recording's heap snapshot to a profile: its types, its paths and the `heap` event.
#ifndef CAMEO_REPORT_LOAD_LOAD_HEAP_H
#define CAMEO_REPORT_LOAD_LOAD_HEAP_H

#include "report/heap/graph.h"
#include "report/load/resolver.h"

/// Starts as zeroes, and is given the records.
typedef struct {
    heap_recorded recorded;
    named_graph named;
} heap_loader;

/// Builds the graph, after which the recording's bytes are not needed. False if there is no
/// snapshot; or, with the profile's `heap.fault` set, if there is one that cannot be used.
bool load_heap_graph(heap_loader *l, profile *p, const catalog *strings,
                     const profile_options *options, recording_damage damage);

/// Follows load_heap_graph, if that returned true. The samples get the label set `labels`.
void load_heap_event(heap_loader *l, profile *p, resolver *r, stack_set *stacks, uint32_t labels);

#endif
