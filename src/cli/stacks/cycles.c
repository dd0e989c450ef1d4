// Removes the nodes that lead nowhere, until none is left. One edge from each of the rest must then
// end in a cycle.
#include "cli/stacks/cycles.h"

#include "util/command/memory.h"

#include <stdlib.h>

#define ON_PATH UINT32_MAX

// Returns how many edges of each node lead to a cycle.
static uint32_t *count_live_edges(size_t node_count, const graph_edge *edges, size_t edge_count)
{
    uint32_t *live = memory_new(node_count, sizeof *live);
    // Each node's incoming edges are a list, which counts them from 1.
    uint32_t *last_in = memory_new(node_count, sizeof *last_in);
    uint32_t *earlier_in = memory_new(edge_count, sizeof *earlier_in);
    for (uint32_t i = 0; i < edge_count; i++) {
        live[edges[i].from]++;
        earlier_in[i] = last_in[edges[i].to];
        last_in[edges[i].to] = i + 1;
    }
    uint32_t *dead = memory_new(node_count, sizeof *dead);
    size_t dead_count = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        if (!live[i])
            dead[dead_count++] = i;
    }
    for (size_t i = 0; i < dead_count; i++) {
        for (uint32_t in = last_in[dead[i]]; in; in = earlier_in[in - 1]) {
            if (--live[edges[in - 1].from] == 0)
                dead[dead_count++] = edges[in - 1].from;
        }
    }
    free(dead);
    free(earlier_in);
    free(last_in);
    return live;
}

static void follow(graph_node *nodes, uint32_t start, uint32_t *cycle_count)
{
    uint32_t end = start;
    for (; !nodes[end].cycle; end = nodes[end].next)
        nodes[end].cycle = ON_PATH;
    uint32_t cycle = nodes[end].cycle;
    if (cycle == ON_PATH) {
        cycle = ++*cycle_count;
        for (uint32_t i = end; !nodes[i].is_in_cycle; i = nodes[i].next)
            nodes[i].is_in_cycle = true;
    }
    for (uint32_t i = start; nodes[i].cycle == ON_PATH; i = nodes[i].next)
        nodes[i].cycle = cycle;
}

graph_node *cycles_find(size_t node_count, const graph_edge *edges, size_t edge_count)
{
    uint32_t *live = count_live_edges(node_count, edges, edge_count);
    graph_node *nodes = memory_new(node_count, sizeof *nodes);
    for (size_t i = edge_count; i-- > 0;) {
        if (live[edges[i].to])
            nodes[edges[i].from].next = edges[i].to;
    }
    uint32_t cycle_count = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        if (live[i])
            follow(nodes, i, &cycle_count);
    }
    free(live);
    return nodes;
}
