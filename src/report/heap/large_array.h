// Allocates and prefetches the arrays that have an item for each object or reference.
#ifndef CAMEO_REPORT_HEAP_LARGE_ARRAY_H
#define CAMEO_REPORT_HEAP_LARGE_ARRAY_H

#include "report/model/heap.h"
#include "util/command/memory.h"

#include <stdint.h>
#include <sys/mman.h>

enum {
    LOOK_AHEAD = 16 // how many turns of a loop before its use an item is prefetched
};

/// memory_new, in huge pages where the system has them: these arrays are read at random.
static inline void *large_array_new(size_t count, size_t size)
{
    const size_t huge_page = 2 << 20;
    char *items = memory_new(count, size);
    size_t skipped = -(uintptr_t)items % huge_page;
    if (count * size > skipped + huge_page)
        madvise(items + skipped, (count * size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    return items;
}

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
