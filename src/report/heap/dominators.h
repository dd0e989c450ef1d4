// Finds the dominators of a graph. A node dominates those that cannot be reached without it.
#ifndef CAMEO_REPORT_HEAP_DOMINATORS_H
#define CAMEO_REPORT_HEAP_DOMINATORS_H

#include "report/model/heap.h"

/// An item for node 0, and then for each node that it reaches and that is not plain. The caller
/// frees both arrays.
typedef struct {
    uint32_t *nodes;
    uint32_t *parents; // the place of the nearest dominator, which is an earlier one
    uint32_t count;
} dominator_tree;

/// Reads only the graph's references and shapes. Takes O(references x log nodes) steps, and no
/// recursion.
dominator_tree dominator_tree_new(const heap_graph *g);

#endif
