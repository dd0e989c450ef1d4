// The Semi-NCA algorithm of Georgiadis and Tarjan. Its last step, which is quadratic on some
// graphs, is made logarithmic by skew-binary jump pointers. Nodes go by their depth-first numbers.
#include "report/heap/dominators.h"

#include "report/heap/large_array.h"

#include <stdlib.h>
#include <string.h>

/// A reference to a node from a later one. They are counted from 1.
typedef struct {
    uint32_t from, next;
} later_reference;

typedef struct {
    dominator_tree tree; // at first with the parents of the depth-first tree
    uint32_t *semi;
    uint32_t *first_later;
    later_reference *later;
} solver;

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

// A reference from an earlier node is a candidate for the semidominator as it is, and is not kept.
static void search(solver *s, const heap_graph *g, uint32_t *number_of, uint32_t *next_reference)
{
    dominator_tree *tree = &s->tree;
    uint32_t later_count = 0;
    tree->count = 1;
    for (uint32_t v = 0;;) {
        if (next_reference[v] == g->first[tree->nodes[v] + 1]) {
            if (!v)
                return;
            v = tree->parents[v];
            continue;
        }
        uint32_t target = g->targets[next_reference[v]++], w = number_of[target];
        if (target && !w) {
            w = number_of[target] = tree->count++;
            tree->nodes[w] = target;
            tree->parents[w] = s->semi[w] = v;
            next_reference[w] = g->first[target];
            v = w;
        } else if (v < w) {
            s->semi[w] = least(s->semi[w], v);
        } else if (w && v > w) {
            s->later[++later_count] = (later_reference){v, s->first_later[w]};
            s->first_later[w] = later_count;
        }
    }
}

// `lowest[v]` is the least semidominator from v up to, but not at, `ancestors[v]`.
static void find_semidominators(solver *s, uint32_t *ancestors, uint32_t *lowest)
{
    memcpy(ancestors, s->tree.parents, s->tree.count * sizeof *ancestors);
    for (uint32_t w = s->tree.count - 1; w > 0; w--) {
        for (uint32_t at = s->first_later[w]; at; at = s->later[at].next) {
            for (uint32_t v = s->later[at].from; v > w; v = ancestors[v]) {
                if (ancestors[v] > w) { // halves the path
                    lowest[v] = least(lowest[v], lowest[ancestors[v]]);
                    ancestors[v] = ancestors[ancestors[v]];
                }
                s->semi[w] = least(s->semi[w], lowest[v]);
            }
        }
        lowest[w] = s->semi[w];
    }
}

// A node's dominator is the nearest one of its parent's that is not after its semidominator.
static void find_dominators(solver *s, uint32_t *jumps, uint32_t *depths)
{
    uint32_t *parents = s->tree.parents;
    jumps[0] = depths[0] = 0;
    for (uint32_t w = 1; w < s->tree.count; w++) {
        uint32_t v = parents[w];
        while (v > s->semi[w])
            v = jumps[v] > s->semi[w] ? jumps[v] : parents[v];
        parents[w] = v;
        depths[w] = depths[v] + 1;
        uint32_t jump = jumps[v];
        jumps[w] = depths[v] - depths[jump] == depths[jump] - depths[jumps[jump]] ? jumps[jump] : v;
    }
}

dominator_tree dominator_tree_new(const heap_graph *g)
{
    size_t count = g->node_count, size = sizeof(uint32_t);
    solver s = {
        .tree = {large_array_new(count, size), large_array_new(count, size), 0},
        .semi = large_array_new(count, size),
        .first_later = large_array_new(count, size),
        .later = large_array_new(g->first[count] + (size_t)1, sizeof *s.later),
    };
    uint32_t *scratch[] = {large_array_new(count, size), large_array_new(count, size)};
    search(&s, g, scratch[0], scratch[1]);
    find_semidominators(&s, scratch[0], scratch[1]);
    find_dominators(&s, scratch[0], scratch[1]);
    free(scratch[0]);
    free(scratch[1]);
    free(s.semi);
    free(s.first_later);
    free(s.later);
    return s.tree;
}
