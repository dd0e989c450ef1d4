// The Semi-NCA algorithm of Georgiadis and Tarjan. Its last step, which is quadratic on some
// graphs, is made logarithmic by skew-binary jump pointers. Nodes go by their depth-first numbers.
#include "report/heap/dominators.h"

#include "report/heap/prefetch.h"
#include "util/command/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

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

// In huge pages, as these arrays are read at random. For the graph's own, which are mostly read in
// order, those took longer than small ones in a virtual machine that gives free memory back.
static void *large_array_new(size_t count, size_t size)
{
    const size_t huge_page = 2 << 20;
    char *items = memory_new(count, size);
    size_t skipped = -(uintptr_t)items % huge_page;
    if (count * size > skipped + huge_page)
        madvise(items + skipped, (count * size - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
    return items;
}

static uint32_t least(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/// A node's references that the search has yet to follow.
typedef struct {
    uint32_t next, end;
} references;

// Loads for all of a node's targets at once what the search would wait for in turn.
static inline references start_references(const heap_graph *g, const uint32_t *number_of,
                                          uint32_t node)
{
    references all = {g->first[node], g->first[node + 1]};
    for (uint32_t at = all.next; at < all.end && at - all.next < LOOK_AHEAD; at++) {
        __builtin_prefetch(&number_of[g->targets[at]]);
        __builtin_prefetch(&g->first[g->targets[at]]);
        __builtin_prefetch(&g->shapes[g->targets[at]]);
    }
    return all;
}

// `next` and `semi` keep the references of the nodes above, until the search returns to them.
static void search(solver *s, const heap_graph *g, uint32_t *number_of, uint32_t *next)
{
    dominator_tree *tree = &s->tree;
    tree->count = 1;
    references left = start_references(g, number_of, 0);
    for (uint32_t v = 0; v || left.next < left.end;) {
        if (left.next == left.end) {
            v = s->semi[v] = tree->parents[v];
            left = (references){next[v], s->semi[v]};
            if (v > LOOK_AHEAD)
                __builtin_prefetch(&g->targets[next[v - LOOK_AHEAD]]);
            continue;
        }
        uint32_t target = g->targets[left.next++];
        if (target && g->shapes[target] != HEAP_NODE_PLAIN && !number_of[target]) {
            next[v] = left.next;
            s->semi[v] = left.end;
            tree->parents[tree->count] = v;
            v = number_of[target] = tree->count++;
            tree->nodes[v] = target;
            left = start_references(g, number_of, target);
        }
    }
}

/// Takes note of a reference from `v` to `w`. One from an earlier node is a candidate for the
/// semidominator as it is, and is not kept.
static inline void add_referrer(solver *s, uint32_t v, uint32_t w, bool stores)
{
    if (w && v > w && stores)
        s->later[--s->first_later[w]] = v;
    else if (w && v > w)
        s->first_later[w]++;
    else if (v < w && !stores)
        s->semi[w] = least(s->semi[w], v);
}

static void find_referrers(solver *s, const heap_graph *g, const uint32_t *number_of, bool stores)
{
    uint32_t end = g->first[g->node_count];
    for (uint32_t node = 0; node < g->node_count; node++) {
        if (node && g->shapes[node] == HEAP_NODE_PLAIN)
            continue;
        uint32_t v = number_of[node];
        for (uint32_t at = g->first[node]; (v || !node) && at < g->first[node + 1]; at++) {
            if (at + 2 * LOOK_AHEAD < end) {
                __builtin_prefetch(&number_of[g->targets[at + 2 * LOOK_AHEAD]]);
                uint32_t w = number_of[g->targets[at + LOOK_AHEAD]];
                __builtin_prefetch(v > w || stores ? &s->first_later[w] : &s->semi[w]);
            }
            add_referrer(s, v, number_of[g->targets[at]], stores);
        }
    }
}

static void find_semidominators(solver *s, shortcut *shortcuts)
{
    for (uint32_t w = 0; w < s->tree.count; w++)
        shortcuts[w].ancestor = s->tree.parents[w];
    for (uint32_t w = s->tree.count - 1, at = s->first_later[w + 1]; w > 0; w--) {
        while (at > s->first_later[w]) {
            if (--at >= LOOK_AHEAD) { // a node's shortcut, and then the next two on its path
                __builtin_prefetch(&shortcuts[s->later[at - LOOK_AHEAD]]);
                __builtin_prefetch(&shortcuts[shortcuts[s->later[at - LOOK_AHEAD / 2]].ancestor]);
                uint32_t above = shortcuts[s->later[at - LOOK_AHEAD / 4]].ancestor;
                __builtin_prefetch(&shortcuts[shortcuts[above].ancestor]);
            }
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
    count = s.tree.count;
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
