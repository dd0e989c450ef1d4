// The Semi-NCA algorithm of Georgiadis and Tarjan. Its last step, which is quadratic on some
// graphs, is made logarithmic by skew-binary jump pointers. Nodes go by their depth-first numbers.
#include "report/heap/dominators.h"

#include "report/heap/large_array.h"

#include <stdlib.h>

enum {
    LOOK_AHEAD = 16
};

typedef struct {
    dominator_tree tree; // at first with the parents of the depth-first tree
    uint32_t *semi;
    uint32_t *later;       // for each node in turn, the later ones that refer to it
    uint32_t *first_later; // at first, how many there are
} solver;

/// `lowest` is the least semidominator from a node up to, but not at, its `ancestor`.
typedef struct {
    uint32_t ancestor, lowest;
} shortcut;

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static void search(solver *s, const heap_graph *g, uint32_t *number_of, uint32_t *next_reference)
{
    dominator_tree *tree = &s->tree;
    tree->count = 1;
    for (uint32_t v = 0;;) {
        if (next_reference[v] == g->first[tree->nodes[v] + 1]) {
            if (!v)
                return;
            v = tree->parents[v];
            continue;
        }
        uint32_t target = g->targets[next_reference[v]++];
        if (target && !number_of[target]) {
            uint32_t w = number_of[target] = tree->count++;
            tree->nodes[w] = target;
            tree->parents[w] = s->semi[w] = v;
            next_reference[w] = g->first[target];
            v = w;
        }
    }
}

// A reference from an earlier node is a candidate for the semidominator as it is, and is not kept.
static void find_referrers(solver *s, const heap_graph *g, const uint32_t *number_of, bool stores)
{
    for (uint32_t node = 0; node < g->node_count; node++) {
        uint32_t v = number_of[node];
        for (uint32_t at = g->first[node]; (v || !node) && at < g->first[node + 1]; at++) {
            if (at + LOOK_AHEAD < g->first[g->node_count])
                __builtin_prefetch(&number_of[g->targets[at + LOOK_AHEAD]]);
            uint32_t w = number_of[g->targets[at]];
            if (w && v > w && stores)
                s->later[--s->first_later[w]] = v;
            else if (w && v > w)
                s->first_later[w]++;
            else if (v < w && stores)
                s->semi[w] = least(s->semi[w], v);
        }
    }
}

static void find_semidominators(solver *s, shortcut *shortcuts)
{
    for (uint32_t w = 0; w < s->tree.count; w++)
        shortcuts[w].ancestor = s->tree.parents[w];
    for (uint32_t w = s->tree.count - 1, at = s->first_later[w + 1]; w > 0; w--) {
        while (at > s->first_later[w]) {
            if (--at >= LOOK_AHEAD)
                __builtin_prefetch(&shortcuts[s->later[at - LOOK_AHEAD]]);
            for (uint32_t v = s->later[at]; v > w; v = shortcuts[v].ancestor) {
                shortcut *it = &shortcuts[v];
                if (it->ancestor > w) // halves the path
                    *it = (shortcut){shortcuts[it->ancestor].ancestor,
                                     least(it->lowest, shortcuts[it->ancestor].lowest)};
                s->semi[w] = least(s->semi[w], it->lowest);
            }
        }
        shortcuts[w].lowest = s->semi[w];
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
        .first_later = large_array_new(count + 1, size),
    };
    uint32_t *scratch = large_array_new(count, sizeof(shortcut)); // or two numbers for each node
    search(&s, g, scratch, scratch + count);
    find_referrers(&s, g, scratch, false);
    for (size_t w = 1; w <= count; w++)
        s.first_later[w] += s.first_later[w - 1];
    s.later = large_array_new(s.first_later[count], size);
    find_referrers(&s, g, scratch, true);
    find_semidominators(&s, (shortcut *)scratch);
    find_dominators(&s, scratch, scratch + count);
    free(scratch);
    free(s.semi);
    free(s.first_later);
    free(s.later);
    return s.tree;
}
