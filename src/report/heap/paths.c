// Walks a spanning tree, and gives each object the path of its parent with one more step.
//
// Recursion is folded: a step that a path already has leads back to where it led before. So every
// field of the real chain is still on the path, once.
#include "report/heap/paths.h"

#include "report/heap/prefetch.h"
#include "report/heap/spanning_tree.h"
#include "util/command/memory.h"

#include <stdlib.h>

enum {
    MAX_DEPTH = 100,
    // Past this many distinct steps, only a path that holds a large part of the heap is extended.
    MAX_EXACT_STEPS = 1 << 18,
    LARGE_PART = 4096,
    RECENT_STEPS = 1024,
};

typedef struct {
    const char *name;
    uint32_t from; // a path
    uint32_t class;
    heap_step kind;
} step;

typedef struct {
    step step;
    uint32_t path;
} known_step;

typedef struct {
    uint64_t held; // so far, by the objects that were added by a step from the parent
    uint32_t depth;
} path_facts;

typedef struct {
    profile_heap *heap;
    const named_graph *named;
    path_facts *facts;
    size_t fact_count;
    index_map text_ids, kind_ids, step_ids, path_by_step;
    uint32_t id_count, step_count;
    uint32_t *kind_of; // for each class, a number that those of one type and method share
    known_step recent[RECENT_STEPS];
} grouper;

static uint32_t id_of(grouper *g, index_map *ids, uint64_t key)
{
    uint32_t id = map_intern(ids, key, g->id_count);
    g->id_count += id == g->id_count;
    return id;
}

static uint64_t key_of(grouper *g, step s)
{
    // An address is far below 2^62, so the kind of step fits beside it.
    uint32_t name = id_of(g, &g->text_ids, (uint64_t)(uintptr_t)s.name << 2 | s.kind);
    return map_pair(s.from, id_of(g, &g->step_ids, map_pair(name, g->kind_of[s.class])));
}

static uint32_t add_path(grouper *g, heap_path path)
{
    path.link = path.other_name = g->named->classes.no_name;
    uint32_t depth = g->fact_count ? g->facts[path.parent].depth + 1 : 0;
    APPEND(g->facts, g->fact_count, (path_facts){.depth = depth});
    APPEND(g->heap->paths, g->heap->path_count, path);
    return (uint32_t)g->heap->path_count - 1;
}

static bool are_alike(const heap_path *a, const heap_path *b)
{
    return a->step != HEAP_STEP_ROOT && b->step != HEAP_STEP_ROOT && a->type == b->type &&
           a->method == b->method;
}

static int significance(const profile_heap *heap, const heap_path *path)
{
    return heap_path_is_container(heap, path) ? 0 : 1 + path->is_own;
}

// Lists and arrays recur in structures that are not recursive. Folding at them would take out the
// program's own field between them, so the search ends at a type that says more than the owner's.
static uint32_t find_repeat(const profile_heap *heap, const heap_path *next)
{
    const heap_path *paths = heap->paths, *owner = &paths[next->parent];
    if (are_alike(owner, next) && !heap_field_is_static(next->name))
        return next->parent;
    for (const heap_path *at = owner; at->step != HEAP_STEP_ROOT; at = &paths[at->parent]) {
        if (at->name == next->name && at->step == next->step && are_alike(at, next) &&
            are_alike(&paths[at->parent], owner))
            return (uint32_t)(at - paths);
        if (significance(heap, at) > significance(heap, owner))
            break;
    }
    return 0;
}

static bool can_extend(const grouper *g, uint32_t path)
{
    heap_step last = g->heap->paths[path].step;
    return last == HEAP_STEP_ROOT ||
           (last != HEAP_STEP_SKIPPED && g->facts[path].depth < MAX_DEPTH &&
            (g->step_count < MAX_EXACT_STEPS ||
             g->facts[path].held > g->heap->all.size / LARGE_PART));
}

static uint32_t take_step(grouper *g, step s)
{
    uint64_t key = key_of(g, s);
    uint32_t path = map_get(&g->path_by_step, key);
    if (path != MAP_ABSENT)
        return path;
    const recorded_class *class = &g->named->classes.items[s.class];
    heap_path next = {s.from,         class->type,
                      s.kind,         g->heap->types[class->type].is_own,
                      .name = s.name, .method = class->method};
    path = s.kind == HEAP_STEP_SKIPPED ? 0 : find_repeat(g->heap, &next);
    if (!path && s.kind != HEAP_STEP_SKIPPED && !can_extend(g, s.from)) {
        while (!can_extend(g, s.from))
            s.from = g->heap->paths[s.from].parent;
        return take_step(g, (step){g->named->classes.no_name, s.from, s.class, HEAP_STEP_SKIPPED});
    }
    if (!path)
        path = add_path(g, next);
    else if (path == s.from && !*g->heap->paths[path].link)
        g->heap->paths[path].link = s.name;
    map_set(&g->path_by_step, key, path);
    g->step_count++;
    return path;
}

static uint32_t follow(grouper *g, step s)
{
    known_step *known =
        &g->recent[(s.from * 31 + s.class * 7 + (uintptr_t)s.name / 8) % RECENT_STEPS];
    if (known->step.name == s.name && known->step.from == s.from && known->step.class == s.class &&
        known->step.kind == s.kind)
        return known->path;
    uint32_t path = take_step(g, s);
    if (g->heap->paths[path].step != HEAP_STEP_SKIPPED) // its owner may yet become large enough
        *known = (known_step){s, path};
    return path;
}

static heap_step kind_of_step(uint16_t slot)
{
    return slot == HEAP_SLOT_DEPENDENT ? HEAP_STEP_DEPENDENT : HEAP_STEP_FIELD;
}

static void add_held(grouper *g, const spanning_tree *tree, const uint64_t *held, uint32_t place)
{
    const uint32_t *paths = g->named->graph.paths;
    uint32_t path = paths[tree->nodes[place]];
    if (g->heap->paths[path].parent == paths[tree->nodes[tree->parents[place]]])
        g->facts[path].held += held[place];
}

/// The bytes at and below each place. Those before `end` have paths, and are added to them.
static uint64_t *find_held(grouper *g, const spanning_tree *tree, uint32_t end)
{
    const heap_graph *graph = &g->named->graph;
    uint64_t *held = memory_new(graph->node_count, sizeof *held);
    for (uint32_t i = graph->node_count - 1; i > 0; i--) {
        held[i] += heap_graph_size(graph, tree->nodes[i]);
        held[tree->parents[i]] += held[i];
        if (i < end)
            add_held(g, tree, held, i);
    }
    return held;
}

static void group_objects(grouper *g, const spanning_tree *tree)
{
    const named_graph *named = g->named;
    const heap_graph *graph = &named->graph;
    uint64_t *held = NULL; // few heaps have so many steps that they need it
    for (uint32_t i = 1; i < graph->node_count; i++) {
        if (!held && g->step_count >= MAX_EXACT_STEPS)
            held = find_held(g, tree, i);
        if (i + LOOK_AHEAD < graph->node_count) {
            uint32_t ahead = tree->nodes[i + LOOK_AHEAD];
            __builtin_prefetch(&named->class_of[ahead]);
            __builtin_prefetch(&graph->sizes[ahead]);
            __builtin_prefetch(&graph->paths[ahead]);
        }
        uint32_t node = tree->nodes[i], owner = tree->nodes[tree->parents[i]];
        if (node > graph->object_count) {
            graph->paths[node] = node - graph->object_count;
            continue;
        }
        step s = {class_slot_name(&named->classes, named->class_of[owner], tree->slots[i]),
                  graph->paths[owner], named->class_of[node], kind_of_step(tree->slots[i])};
        uint32_t path = graph->paths[node] = follow(g, s);
        heap_amount_add(&g->heap->paths[path].own, (heap_amount){1, heap_graph_size(graph, node)});
        if (held)
            add_held(g, tree, held, i);
    }
    free(held);
}

/// A path is below another if its number is from the other's `first` up to its `end`.
typedef struct {
    uint32_t first, end;
    uint32_t votes;
} path_range;

static path_range *number_paths(const profile_heap *heap)
{
    path_range *ranges = memory_new(heap->path_count, sizeof *ranges);
    uint32_t *sizes = memory_new(heap->path_count, sizeof *sizes);
    for (size_t i = heap->path_count - 1; i > 0; i--)
        sizes[heap->paths[i].parent] += ++sizes[i];
    for (size_t i = 1; i < heap->path_count; i++) {
        path_range *parent = &ranges[heap->paths[i].parent];
        ranges[i] = (path_range){parent->end, parent->end + 1, 0};
        parent->end += sizes[i];
    }
    free(sizes);
    return ranges;
}

// By Boyer and Moore's vote: if one path has most of the other references, that one is found.
static void find_other_referrers(profile_heap *heap, const named_graph *named)
{
    const heap_graph *graph = &named->graph;
    path_range *ranges = number_paths(heap);
    for (uint32_t node = 1; node < graph->node_count; node++) {
        if (graph->shapes[node] == HEAP_NODE_PLAIN)
            continue;
        uint32_t from = graph->paths[node];
        for (uint32_t at = graph->first[node]; at < graph->first[node + 1]; at++) {
            if (graph->shapes[graph->targets[at]] != HEAP_NODE_JOINED)
                continue;
            uint32_t to = graph->paths[graph->targets[at]];
            heap_path *path = &heap->paths[to];
            path_range *range = &ranges[to];
            if (path->parent == from ||
                (ranges[from].first >= range->first && ranges[from].first < range->end))
                continue;
            if (!range->votes) {
                path->other = from;
                path->other_step = kind_of_step(named->slots[at]);
                path->other_name =
                    class_slot_name(&named->classes, named->class_of[node], named->slots[at]);
            }
            range->votes = path->other == from ? range->votes + 1 : range->votes - 1;
        }
    }
    free(ranges);
}

void heap_paths_find(profile_heap *heap, named_graph *named)
{
    const char *none = named->classes.no_name;
    grouper *g = memory_new(1, sizeof *g);
    g->heap = heap;
    g->named = named;
    g->kind_of = memory_new(named->classes.count, sizeof *g->kind_of);
    for (size_t i = 0; i < named->classes.count; i++) {
        const recorded_class *class = &named->classes.items[i];
        uint32_t method = id_of(g, &g->text_ids, (uint64_t)(uintptr_t) class->method << 2);
        g->kind_of[i] = id_of(g, &g->kind_ids, map_pair(class->type, method));
    }
    add_path(g, (heap_path){.name = none, .method = none});
    for (const heap_root *it = named->roots.items; it < named->roots.items + named->roots.count;
         it++)
        add_path(g, (heap_path){.is_own = it->is_own, .name = it->name, .method = none});

    spanning_tree tree = spanning_tree_new(named);
    named->graph.paths = memory_new(named->graph.node_count, sizeof *named->graph.paths);
    group_objects(g, &tree);
    spanning_tree_free(&tree);
    find_other_referrers(heap, named);
    map_free(&g->text_ids);
    map_free(&g->kind_ids);
    map_free(&g->step_ids);
    map_free(&g->path_by_step);
    free(g->kind_of);
    free(g->facts);
    free(g);
}
