// Searches breadth first, from the roots of each rank in turn. Whatever reaches an array or a node
// of a linked structure takes all the rest of it at once. Otherwise a field that refers to one of
// the runtime's timers would be shown as holding the timers next to it in their list.
#include "report/heap/spanning_tree.h"

#include "report/heap/large_array.h"

#include <stdlib.h>

typedef enum {
    UNSEEN,
    UNSEEN_REFERRED_TO, // by another object that no root reaches
    SEEN,
} node_state;

typedef struct {
    const named_graph *named;
    spanning_tree tree;
    uint8_t *states;
    uint32_t count, searched;
} search;

static void add(search *s, uint32_t parent, uint32_t node, uint16_t slot)
{
    s->states[node] = SEEN;
    s->tree.nodes[s->count] = node;
    s->tree.parents[s->count] = parent;
    s->tree.slots[s->count++] = slot;
}

static void add_structure(search *s, uint32_t parent, uint32_t reference)
{
    const heap_graph *g = &s->named->graph;
    const uint32_t *class_of = s->named->class_of;
    uint32_t place = s->count;
    add(s, parent, g->targets[reference], s->named->slots[reference]);
    for (; place < s->count; place++) {
        uint32_t node = s->tree.nodes[place];
        bool is_array = s->named->classes.items[class_of[node]].element_size;
        for (uint32_t at = g->first[node]; at < g->first[node + 1]; at++) {
            uint32_t target = g->targets[at];
            if (s->states[target] != SEEN && (is_array || class_of[target] == class_of[node]))
                add(s, place, target, s->named->slots[at]);
        }
    }
}

static bool is_linked(const named_graph *named, uint32_t node)
{
    const heap_graph *g = &named->graph;
    for (uint32_t at = g->first[node]; at < g->first[node + 1]; at++)
        if (named->class_of[g->targets[at]] == named->class_of[node])
            return true;
    return false;
}

// A queue's head comes before its tail, so that the queue is not shown in two parts.
static void search_on(search *s)
{
    const heap_graph *g = &s->named->graph;
    for (; s->searched < s->count; s->searched++) {
        uint32_t node = s->tree.nodes[s->searched];
        uint32_t first = g->first[node], end = g->first[node + 1];
        for (uint32_t at = first; end - first > 1 && at < end; at++)
            if (s->states[g->targets[at]] != SEEN && is_linked(s->named, g->targets[at]))
                add_structure(s, s->searched, at);
        for (uint32_t at = first; at < end; at++)
            if (s->states[g->targets[at]] != SEEN)
                add_structure(s, s->searched, at);
    }
}

// First the objects that nothing refers to, and then one of each cycle that is left.
static void add_unreached(search *s, heap_graph *g, uint32_t root_place)
{
    for (uint32_t node = 1; node <= g->object_count; node++)
        for (uint32_t at = g->first[node]; s->states[node] != SEEN && at < g->first[node + 1]; at++)
            if (s->states[g->targets[at]] == UNSEEN)
                s->states[g->targets[at]] = UNSEEN_REFERRED_TO;
    for (node_state wanted = UNSEEN; wanted < SEEN; wanted++) {
        for (uint32_t node = 1; node <= g->object_count; node++) {
            if (s->states[node] != wanted)
                continue;
            uint32_t reference = g->first[g->node_count]++;
            g->targets[reference] = node;
            add_structure(s, root_place, reference);
            search_on(s);
        }
    }
}

spanning_tree spanning_tree_new(named_graph *named)
{
    heap_graph *g = &named->graph;
    search s = {
        .named = named,
        .tree = {large_array_new(g->node_count, sizeof *s.tree.nodes),
                 large_array_new(g->node_count, sizeof *s.tree.parents),
                 large_array_new(g->node_count, sizeof *s.tree.slots)},
        .states = large_array_new(g->node_count, sizeof *s.states),
        .searched = 1,
    };
    add(&s, 0, 0, HEAP_SLOT_UNNAMED);
    for (uint32_t i = 0; i < named->roots.count; i++) {
        add(&s, 0, g->object_count + 1 + i, HEAP_SLOT_UNNAMED);
        const heap_root *root = &named->roots.items[i];
        if (i + 1 == named->roots.count || root[1].rank != root->rank)
            search_on(&s);
    }
    if (s.count < g->node_count)
        add_unreached(&s, g, s.count - 1);
    free(s.states);
    return s.tree;
}

void spanning_tree_free(spanning_tree *tree)
{
    free(tree->nodes);
    free(tree->parents);
    free(tree->slots);
}
