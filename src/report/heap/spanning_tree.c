// Searches breadth first, from the roots of each rank in turn. Whatever reaches an array or a node
// of a linked structure takes all the rest of it at once. A reference into a list waits for the
// list's owner, or else a field that holds one timer would be shown as holding them all.
#include "report/heap/spanning_tree.h"

#include "report/heap/prefetch.h"
#include "util/command/memory.h"

#include <stdlib.h>

typedef enum {
    UNSEEN,
    UNSEEN_REFERRED_TO, // by another object that no root reaches
    SEEN,
} node_state;

enum {
    FEW = 16
};

typedef struct {
    uint32_t place, reference;
} postponed_reference;

typedef struct {
    const named_graph *named;
    spanning_tree tree;
    uint8_t *states;
    uint32_t count, searched;
    postponed_reference *postponed;
    size_t postponed_count, resumed;
} search;

static inline void add(search *s, uint32_t parent, uint32_t node, uint16_t slot)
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
        prefetch_references(g, &s->tree.nodes[place], s->count - place);
        if (s->count - place > LOOK_AHEAD)
            __builtin_prefetch(&class_of[s->tree.nodes[place + LOOK_AHEAD]]);
        bool is_array = s->named->classes.items[class_of[node]].element_size;
        for (uint32_t at = g->first[node]; at < g->first[node + 1]; at++) {
            uint32_t target = g->targets[at];
            if (s->states[target] != SEEN && (is_array || class_of[target] == class_of[node]))
                add(s, place, target, s->named->slots[at]);
        }
    }
}

/// The first of a node's first few targets that is of `class`, or 0.
static inline uint32_t find_target(const named_graph *named, uint32_t node, uint32_t class)
{
    const heap_graph *g = &named->graph;
    for (uint32_t at = g->first[node]; at < g->first[node + 1] && at - g->first[node] < FEW; at++)
        if (named->class_of[g->targets[at]] == class)
            return g->targets[at];
    return 0;
}

// A list's owner is an object that its nodes all refer to, and that refers to one of them.
static bool is_in_list_of_another(const named_graph *named, uint32_t from, uint32_t node,
                                  uint32_t next)
{
    const heap_graph *g = &named->graph;
    const uint32_t *class_of = named->class_of;
    bool has_owner = false;
    for (uint32_t at = g->first[node]; at < g->first[node + 1] && at - g->first[node] < FEW; at++) {
        uint32_t owner = g->targets[at];
        if (class_of[owner] == class_of[node] || find_target(named, next, class_of[owner]) != owner)
            continue;
        if (owner == from)
            return false;
        has_owner |= find_target(named, owner, class_of[node]) != 0;
    }
    return has_owner;
}

// A queue's head comes before its tail, so that the queue is not shown in two parts.
static void search_from(search *s, uint32_t place)
{
    const heap_graph *g = &s->named->graph;
    uint32_t node = s->tree.nodes[place];
    for (int round = 0; round < 2; round++) {
        for (uint32_t at = g->first[node]; at < g->first[node + 1]; at++) {
            uint32_t target = g->targets[at];
            if (s->states[target] == SEEN)
                continue;
            uint32_t next = find_target(s->named, target, s->named->class_of[target]);
            if (!round == !next)
                continue;
            if (next && is_in_list_of_another(s->named, node, target, next))
                APPEND(s->postponed, s->postponed_count, (postponed_reference){place, at});
            else
                add_structure(s, place, at);
        }
    }
}

static void search_on(search *s)
{
    const uint32_t *targets = s->named->graph.targets;
    while (s->searched < s->count || s->resumed < s->postponed_count) {
        if (s->searched < s->count) {
            prefetch_references(&s->named->graph, &s->tree.nodes[s->searched],
                                s->count - s->searched);
            search_from(s, s->searched++);
            continue;
        }
        postponed_reference it = s->postponed[s->resumed++];
        if (s->states[targets[it.reference]] != SEEN)
            add_structure(s, it.place, it.reference);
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

// A plain target is a child in the tree, so its shape is known before its referrer's.
static void find_shapes(heap_graph *g, const uint32_t *order)
{
    uint8_t *shapes = memset(g->shapes, 0, g->node_count);
    for (uint32_t at = 0, end = g->first[g->node_count]; at < end; at++)
        shapes[g->targets[at]] += shapes[g->targets[at]] < HEAP_NODE_JOINED;
    shapes[0] = HEAP_NODE_PLAIN;
    for (uint32_t i = g->node_count - 1; i > 0; i--) {
        uint32_t node = order[i];
        if (shapes[node] != HEAP_NODE_PLAIN)
            continue;
        bool is_plain = node <= g->object_count;
        for (uint32_t at = g->first[node]; is_plain && at < g->first[node + 1]; at++)
            is_plain = shapes[g->targets[at]] == HEAP_NODE_PLAIN;
        shapes[node] = is_plain ? HEAP_NODE_PLAIN : HEAP_NODE_ABOVE_JOIN;
    }
}

spanning_tree spanning_tree_new(named_graph *named)
{
    heap_graph *g = &named->graph;
    search s = {
        .named = named,
        .tree = {memory_new(g->node_count, sizeof *s.tree.nodes),
                 memory_new(g->node_count, sizeof *s.tree.parents),
                 memory_new(g->node_count, sizeof *s.tree.slots)},
        .states = memory_new(g->node_count, sizeof *s.states),
        .searched = 1,
    };
    g->shapes = s.states; // until the search ends
    add(&s, 0, 0, HEAP_SLOT_UNNAMED);
    for (uint32_t i = 0; i < named->roots.count; i++) {
        add(&s, 0, g->object_count + 1 + i, HEAP_SLOT_UNNAMED);
        const heap_root *root = &named->roots.items[i];
        if (i + 1 == named->roots.count || root[1].rank != root->rank)
            search_on(&s);
    }
    if (s.count < g->node_count)
        add_unreached(&s, g, s.count - 1);
    free(s.postponed);
    find_shapes(g, s.tree.nodes);
    return s.tree;
}

void spanning_tree_free(spanning_tree *tree)
{
    free(tree->nodes);
    free(tree->parents);
    free(tree->slots);
}
