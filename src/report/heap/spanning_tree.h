// Chooses for each object one of the references to it, by which reports show it.
#ifndef CAMEO_REPORT_HEAP_SPANNING_TREE_H
#define CAMEO_REPORT_HEAP_SPANNING_TREE_H

#include "report/heap/named_graph.h"

/// An item for each node, in an order that puts a parent before its children. The first is node 0.
typedef struct {
    uint32_t *nodes;
    uint32_t *parents; // places in this order
    uint16_t *slots;   // of the parent's reference
} spanning_tree;

/// Gives the graph's last root a reference to what no other root reaches, so that all is reached.
/// Sets the graph's `shapes`.
spanning_tree spanning_tree_new(named_graph *named);

void spanning_tree_free(spanning_tree *tree);

#endif
