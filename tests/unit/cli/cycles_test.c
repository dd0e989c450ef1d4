// Finding cycles, compared with a graph's transitive closure.
#include "cli/stacks/cycles.h"
#include "random.h"
#include "unit.h"

#include <stdlib.h>

enum {
    MAX_NODES = 12
};

typedef struct {
    bool has_edge[MAX_NODES][MAX_NODES], reaches[MAX_NODES][MAX_NODES];
    size_t node_count, edge_count;
    graph_edge edges[2 * MAX_NODES];
} graph;

static graph random_graph(rng *r)
{
    graph g = {.node_count = 1 + rng_below(r, MAX_NODES)};
    g.edge_count = rng_below(r, 2 * g.node_count);
    for (graph_edge *e = g.edges; e < g.edges + g.edge_count; e++) {
        e->from = (uint32_t)rng_below(r, g.node_count);
        e->to = (uint32_t)rng_below(r, g.node_count);
        g.has_edge[e->from][e->to] = g.reaches[e->from][e->to] = true;
    }
    for (size_t via = 0; via < g.node_count; via++)
        for (size_t from = 0; from < g.node_count; from++)
            for (size_t to = 0; to < g.node_count; to++)
                g.reaches[from][to] |= g.reaches[from][via] && g.reaches[via][to];
    return g;
}

static void check_node(const graph *g, const graph_node *nodes, uint32_t node)
{
    bool leads_to_cycle = false;
    for (size_t other = 0; other < g->node_count; other++)
        leads_to_cycle |= g->reaches[node][other] && g->reaches[other][other];
    assert_int_equal(nodes[node].cycle != 0, leads_to_cycle);
    bool returns = false;
    for (uint32_t at = node, steps = 0; leads_to_cycle && steps < MAX_NODES; steps++) {
        assert_true(g->has_edge[at][nodes[at].next]);
        at = nodes[at].next;
        assert_int_equal(nodes[at].cycle, nodes[node].cycle);
        returns |= at == node;
    }
    assert_int_equal(nodes[node].is_in_cycle, returns);
}

static void every_cycle_is_real_and_none_is_missed(void **state)
{
    rng r = {1};
    for (int i = 0; i < 20000; i++) {
        graph g = random_graph(&r);
        graph_node *nodes = cycles_find(g.node_count, g.edges, g.edge_count);
        for (uint32_t node = 0; node < g.node_count; node++)
            check_node(&g, nodes, node);
        free(nodes);
    }
}

static void a_million_nodes_need_no_recursion(void **state)
{
    const uint32_t count = 1000000;
    graph_edge *edges = calloc(count, sizeof *edges);
    for (uint32_t i = 0; i < count; i++)
        edges[i] = (graph_edge){i, (i + 1) % count};
    graph_node *ring = cycles_find(count, edges, count);
    graph_node *line = cycles_find(count, edges, count - 1);
    for (uint32_t i = 0; i < count; i++)
        assert_true(ring[i].is_in_cycle && ring[i].cycle == 1 && !line[i].cycle);
    free(line);
    free(ring);
    free(edges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cycle_is_real_and_none_is_missed),
        cmocka_unit_test(a_million_nodes_need_no_recursion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
