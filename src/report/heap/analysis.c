// Finds the paths, sums retained sizes over the dominator tree, and sorts the types.
#include "report/heap/analysis.h"

#include "report/heap/dominators.h"
#include "report/heap/paths.h"
#include "report/heap/prefetch.h"
#include "util/command/memory.h"

#include <stdlib.h>

typedef struct {
    uint32_t node, next_reference;
} open_node;

// The tree is walked depth first with a running sum of sizes. A type, path or generation retains
// what the sum grows by while the walk is inside at least one of its objects.
typedef struct {
    profile_heap *heap;
    uint32_t *open_in_type, *open_in_path;
    uint32_t open_in_area[HEAP_AREA_COUNT];
    uint64_t sum;
    open_node *stack;
} walk;

static inline void count_in(const walk *w, uint32_t *open, uint64_t *retained, bool enters)
{
    if (enters && !(*open)++)
        *retained -= w->sum;
    else if (!enters && !--*open)
        *retained += w->sum;
}

static inline void pass(walk *w, uint32_t node, bool enters)
{
    profile_heap *heap = w->heap;
    uint32_t index = heap->graph.paths[node], area = heap->graph.areas[node];
    heap_path *path = &heap->paths[index];
    count_in(w, &w->open_in_path[index], &path->retained, enters);
    if (path->step != HEAP_STEP_ROOT) {
        count_in(w, &w->open_in_type[path->type], &heap->types[path->type].retained, enters);
        count_in(w, &w->open_in_area[area], &heap->area_retained[area], enters);
    }
}

static inline void enter(walk *w, uint32_t node, bool is_shared)
{
    pass(w, node, true);
    uint64_t size = heap_graph_size(&w->heap->graph, node);
    w->sum += size;
    if (is_shared)
        heap_amount_add(&w->heap->paths[w->heap->graph.paths[node]].shared, (heap_amount){1, size});
}

// Plain nodes are not in the dominator tree: for them it is the graph itself.
static void pass_plain_nodes(walk *w, uint32_t top, bool is_shared)
{
    const heap_graph *g = &w->heap->graph;
    size_t depth = 0;
    for (open_node at = {top, g->first[top]};;) {
        if (at.next_reference < g->first[at.node + 1]) {
            uint32_t target = g->targets[at.next_reference++];
            if (target && g->shapes[target] == HEAP_NODE_PLAIN) {
                enter(w, target, is_shared);
                w->stack[depth++] = at;
                at = (open_node){target, g->first[target]};
            }
        } else if (depth) {
            pass(w, at.node, false);
            at = w->stack[--depth];
        } else {
            return;
        }
    }
}

static void sum_retained(profile_heap *heap)
{
    const heap_graph *g = &heap->graph;
    dominator_tree tree = dominator_tree_new(g);
    uint32_t *first_child = memory_new(tree.count, sizeof *first_child);
    uint32_t *next_sibling = memory_new(tree.count, sizeof *next_sibling);
    for (uint32_t i = tree.count - 1; i > 0; i--) {
        next_sibling[i] = first_child[tree.parents[i]];
        first_child[tree.parents[i]] = i;
    }
    walk w = {heap, memory_new(heap->type_count, sizeof *w.open_in_type),
              .open_in_path = memory_new(heap->path_count, sizeof *w.open_in_path),
              .stack = memory_new(g->node_count, sizeof *w.stack)};
    bool is_shared = false;
    for (uint32_t at = first_child[0]; at;) {
        prefetch_references(g, &tree.nodes[at], tree.count - at);
        if (tree.count - at > LOOK_AHEAD) {
            __builtin_prefetch(&g->paths[tree.nodes[at + LOOK_AHEAD]]);
            __builtin_prefetch(&g->sizes[tree.nodes[at + LOOK_AHEAD]]);
            __builtin_prefetch(&g->areas[tree.nodes[at + LOOK_AHEAD]]);
        }
        if (!tree.parents[at]) // no one root dominates an object that is here
            is_shared = tree.nodes[at] <= g->object_count;
        enter(&w, tree.nodes[at], is_shared);
        pass_plain_nodes(&w, tree.nodes[at], is_shared);
        uint32_t next = first_child[at];
        for (; !next && at; at = tree.parents[at]) {
            pass(&w, tree.nodes[at], false);
            next = next_sibling[at];
        }
        at = next;
    }
    free(w.stack);
    free(w.open_in_type);
    free(w.open_in_path);
    free(first_child);
    free(next_sibling);
    free(tree.nodes);
    free(tree.parents);
}

static int by_retained(const void *left, const void *right)
{
    const heap_type *a = *(const heap_type *const *)left, *b = *(const heap_type *const *)right;
    if (a->retained != b->retained)
        return COMPARE(b->retained, a->retained);
    return a->all.size != b->all.size ? COMPARE(b->all.size, a->all.size)
                                      : strcmp(a->name, b->name);
}

static void sort_types(profile_heap *heap)
{
    const heap_type **order = memory_new(heap->type_count, sizeof(const heap_type *));
    size_t count = 0;
    for (size_t i = 0; i < heap->type_count; i++)
        if (heap->types[i].all.count)
            order[count++] = &heap->types[i];
    memory_sort(order, count, sizeof(const heap_type *), by_retained);
    heap_type *sorted = memory_new(count, sizeof *sorted);
    uint32_t *moved = memory_new(heap->type_count, sizeof *moved);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = *order[i];
        moved[order[i] - heap->types] = i;
    }
    for (size_t i = 0; i < heap->path_count; i++)
        heap->paths[i].type = moved[heap->paths[i].type];
    free(moved);
    free(order);
    free(heap->types);
    heap->types = sorted;
    heap->type_count = count;
}

void heap_analyse(profile_heap *heap, named_graph *named)
{
    heap_paths_find(heap, named);
    heap_graph_free_names(named);
    heap->graph = named->graph;
    sum_retained(heap);
    sort_types(heap);
}
