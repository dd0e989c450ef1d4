// Checks that a snapshot is whole, has it analysed, and makes a stack of each path.
#include "report/load/load_heap.h"

#include "report/heap/analysis.h"
#include "util/command/memory.h"

#include <stdlib.h>

enum {
    MAX_STACKS = 30000 // with objects; a path that holds 1% of the heap is kept even so
};

static const char *find_fault(const heap_recorded *recorded, recording_damage damage)
{
    if (damage.corrupt_bytes || (recorded->end_count && damage.cut_bytes))
        return "is damaged: part of the file is corrupt or missing";
    if (recorded->end_count > 1)
        return "is damaged: the file holds more than one";
    return recorded->end_count ? NULL
                               : "is incomplete: it was interrupted, or the file was cut short";
}

bool load_heap_graph(heap_loader *l, profile *p, const catalog *strings,
                     const profile_options *options, recording_damage damage)
{
    profile_event *event = &p->events[RECORDING_EVENT_HEAP];
    event->recorded |= l->recorded.packed_count || l->recorded.end_count;
    const char *fault = event->recorded ? find_fault(&l->recorded, damage) : NULL;
    if (event->recorded && !fault)
        fault = heap_graph_build(&l->named, p, &l->recorded, strings, options);
    if (fault) {
        heap_graph_free_names(&l->named);
        heap_graph_free(&l->named.graph);
        heap_free(&p->heap);
        p->heap.fault = fault;
    } else if (event->recorded) {
        profile_snapshot snapshot = {l->recorded.end.time, .heap_size = p->heap.all.size};
        APPEND(event->snapshots, event->snapshot_count, snapshot);
        p->duration = snapshot.time > p->duration ? snapshot.time : p->duration;
    }
    heap_recorded_free(&l->recorded);
    return event->recorded && !fault;
}

typedef struct {
    uint64_t held; // by the path and those below it
    uint32_t stack;
    uint32_t shared_stack; // for what another root holds too, under the frame that says so
} path_stacks;

typedef struct {
    profile *p;
    resolver *resolver;
    stack_set *stacks;
    path_stacks *paths;
    uint32_t labels;
    index_map frame_by_name, sample_by_stack;
} converter;

static uint32_t add_frame(converter *c, uint32_t stack, const char *name)
{
    uint32_t frame = map_get(&c->frame_by_name, (uintptr_t)name);
    if (frame == MAP_ABSENT) {
        frame = resolver_named_frame(c->resolver, name, PROFILE_LEAF);
        map_set(&c->frame_by_name, (uintptr_t)name, frame);
    }
    return stack_set_add(c->stacks, stack, frame);
}

static void add_sample(converter *c, uint32_t stack, heap_amount amount)
{
    if (!amount.count)
        return;
    profile_snapshot *s = c->p->events[RECORDING_EVENT_HEAP].snapshots;
    uint32_t index = map_intern(&c->sample_by_stack, stack, (uint32_t)s->sample_count);
    if (index == s->sample_count)
        APPEND(
            s->samples, s->sample_count,
            (profile_sample){s->time, .stack = stack, .labels = c->labels, .holder = PROFILE_NONE});
    s->samples[index].value += amount.size;
    s->samples[index].count += (uint32_t)amount.count;
}

static uint32_t add_step(converter *c, uint32_t stack, const heap_path *path, heap_step step)
{
    if (heap_step_marker(step))
        stack = add_frame(c, stack, heap_step_marker(step));
    if (heap_field_is_static(path->name))
        stack = add_frame(c, stack, path->name);
    return add_frame(c, stack, heap_frame_name(c->p->text, &c->p->heap, path));
}

// `above` is the parent, or a path above that if those between are too small to have stacks.
static void add_path(converter *c, uint32_t index, uint32_t above)
{
    const heap_path *path = &c->p->heap.paths[index];
    const path_stacks *from = &c->paths[above];
    path_stacks *to = &c->paths[index];
    heap_step step = above == path->parent ? path->step : HEAP_STEP_SKIPPED;
    to->stack = add_step(c, from->stack, path, step);
    // What else holds an object may be a passing local, which is no change to compare.
    heap_amount shared = c->p->merges_same_names ? (heap_amount){0} : path->shared;
    if (shared.count) {
        uint32_t stack =
            from->shared_stack ? from->shared_stack : add_frame(c, from->stack, "[shared]");
        to->shared_stack = add_step(c, stack, path, step);
    }
    add_sample(c, to->shared_stack, shared);
    add_sample(c, to->stack,
               (heap_amount){path->own.count - shared.count, path->own.size - shared.size});
}

/// The nearest path above `index` that is a root or holds `threshold` bytes.
static uint32_t find_above(const converter *c, uint32_t index, uint64_t threshold)
{
    const heap_path *paths = c->p->heap.paths;
    uint32_t above = paths[index].parent;
    while (paths[above].parent && c->paths[above].held < threshold)
        above = paths[above].parent;
    return above;
}

static bool has_few_stacks(const converter *c, uint64_t threshold)
{
    const profile_heap *heap = &c->p->heap;
    index_map merged = {0};
    size_t count = 0;
    for (uint32_t i = 1; i < heap->path_count && count <= MAX_STACKS; i++) {
        uint32_t above = find_above(c, i, threshold);
        count += above == heap->paths[i].parent ||
                 map_intern(&merged, map_pair(above, heap->paths[i].type), i) == i;
    }
    map_free(&merged);
    return count <= MAX_STACKS;
}

static void add_paths(converter *c)
{
    const profile_heap *heap = &c->p->heap;
    for (size_t i = heap->path_count - 1; i > 0; i--) {
        c->paths[i].held += heap->paths[i].own.size;
        c->paths[heap->paths[i].parent].held += c->paths[i].held;
    }
    uint64_t threshold = 1;
    while (threshold < heap->all.size / 100 && !has_few_stacks(c, threshold))
        threshold *= 2;
    for (uint32_t i = 1; i < heap->path_count; i++) {
        uint32_t above = find_above(c, i, threshold);
        if (above)
            add_path(c, i, above);
        else if (c->paths[i].held)
            c->paths[i].stack = add_frame(c, 0, heap->paths[i].name);
    }
}

void load_heap_event(heap_loader *l, profile *p, resolver *r, stack_set *stacks, uint32_t labels)
{
    heap_analyse(&p->heap, &l->named);
    if (!p->heap.graph.addresses) // it was not asked for
        heap_graph_free(&p->heap.graph);
    converter c = {p, r, stacks, memory_new(p->heap.path_count, sizeof *c.paths), .labels = labels};
    add_paths(&c);
    map_free(&c.frame_by_name);
    map_free(&c.sample_by_stack);
    free(c.paths);
}
