// Prefetches for loops that read a heap's graph at random.
#ifndef CAMEO_REPORT_HEAP_PREFETCH_H
#define CAMEO_REPORT_HEAP_PREFETCH_H

#include "report/model/heap.h"

enum {
    LOOK_AHEAD = 16 // how many turns of a loop before its use an item is prefetched
};

/// For a loop over `nodes` that reads their references and their targets' shapes, and has `left`
/// turns to go. Unless it is inlined, GCC finds that it has no effect and drops the call.
__attribute__((always_inline)) static inline void
prefetch_references(const heap_graph *g, const uint32_t *nodes, size_t left)
{
    if (left <= LOOK_AHEAD)
        return;
    __builtin_prefetch(&g->first[nodes[LOOK_AHEAD]]);
    __builtin_prefetch(&g->targets[g->first[nodes[LOOK_AHEAD / 2]]]);
    const uint32_t *first = &g->first[nodes[LOOK_AHEAD / 4]];
    for (uint32_t at = first[0]; at < first[1] && at - first[0] < LOOK_AHEAD; at++)
        __builtin_prefetch(&g->shapes[g->targets[at]]);
}

#endif
