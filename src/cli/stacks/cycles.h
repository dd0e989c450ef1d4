// Finds cycles in a directed graph, in linear time. Calls nothing but util/command/memory.h.
#ifndef CAMEO_CLI_STACKS_CYCLES_H
#define CAMEO_CLI_STACKS_CYCLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t from, to;
} graph_edge;

typedef struct {
    uint32_t cycle; ///< Counts from 1: the one that it is in, or leads to; 0 if it leads to none.
    uint32_t next;  ///< On the way to that cycle, or along it.
    bool is_in_cycle;
} graph_node;

/// Every node that leads to a cycle is given one, and no two cycles share a node. Of a node's edges
/// the earlier ones are preferred. The caller frees the nodes.
graph_node *cycles_find(size_t node_count, const graph_edge *edges, size_t edge_count);

#endif
