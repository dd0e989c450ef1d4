// Reads the packed objects three times: to number them, to count each one's references, and to
// store those. So every array is allocated once, at its final size.
#include "report/heap/graph.h"

#include "recording/heap_objects.h"
#include "report/heap/address_index.h"
#include "report/heap/statics.h"
#include "util/command/memory.h"

#include <stdlib.h>

#define DAMAGED "is damaged: its objects do not add up to the heap that was measured"

enum {
    BATCH = 64
};

typedef struct {
    uint32_t *target;
    const address_word *word;
    uint64_t address;
} waiting_reference;

typedef struct {
    named_graph *named;
    heap_graph *g;
    profile_heap *heap;
    const heap_recorded *recorded;
    address_index index;
    const recording_heap_range *range; // of the last object, or NULL
    waiting_reference batch[BATCH];    // until their parts of the index reach the cache
    size_t batch_count;
} builder;

static heap_unpacker unpack(const builder *b, size_t record)
{
    byte_range packed = b->recorded->packed[record];
    return (heap_unpacker){.bytes = cursor_over(packed.data, packed.size)};
}

static const char *number_objects(builder *b)
{
    uint64_t references = b->recorded->root_count;
    for (size_t i = 0; i < b->recorded->packed_count; i++) {
        heap_unpacker from = unpack(b, i);
        while (heap_unpack_object(&from)) {
            if (from.object.address % ADDRESS_ALIGNMENT || !from.object.size)
                return DAMAGED;
            address_index_add(&b->index, from.object.address);
            while (heap_unpack_reference(&from))
                references++;
        }
        if (from.bytes.failed)
            return DAMAGED;
    }
    uint64_t count = address_index_finish(&b->index);
    if (count + b->named->roots.count > HEAP_MAX_OBJECTS ||
        references + b->named->roots.count > HEAP_MAX_REFERENCES)
        return "has over 2 billion objects or references, which is cameo's limit";
    b->g->object_count = (uint32_t)count;
    b->g->node_count = (uint32_t)(1 + count + b->named->roots.count);
    return NULL;
}

static int by_start(const void *a, const void *b)
{
    return COMPARE(((const recording_heap_range *)a)->start,
                   ((const recording_heap_range *)b)->start);
}

static uint32_t area_of(builder *b, uint64_t address)
{
    if (!b->range || address - b->range->start >= b->range->size)
        b->range = memory_floor(&(recording_heap_range){.start = address}, b->recorded->ranges,
                                b->recorded->range_count, sizeof *b->range, by_start);
    bool is_known = b->range && address - b->range->start < b->range->size &&
                    b->range->generation < HEAP_AREA_UNKNOWN;
    return is_known ? b->range->generation : HEAP_AREA_UNKNOWN;
}

static bool add_object(builder *b, uint32_t node, packed_object object)
{
    heap_graph *g = b->g;
    uint32_t class = class_table_find(&b->named->classes, object.type);
    if (g->sizes[node]) // it is repeated, with further references
        return b->named->class_of[node] == class && heap_graph_size(g, node) == object.size;
    if (object.size > b->recorded->end.heap_size - b->heap->all.size)
        return false;
    b->named->class_of[node] = class;
    g->sizes[node] = (uint32_t)object.size;
    if (object.size >= HEAP_GRAPH_LARGE) {
        g->sizes[node] = HEAP_GRAPH_LARGE + (uint32_t)g->large_size_count;
        APPEND(g->large_sizes, g->large_size_count, object.size);
    }
    if (g->addresses)
        g->addresses[node] = object.address;
    heap_type *type = &b->heap->types[b->named->classes.items[class].type];
    g->areas[node] = (uint8_t)area_of(b, object.address);
    heap_amount_add(&type->areas[g->areas[node]], (heap_amount){1, object.size});
    heap_amount_add(&b->heap->all, (heap_amount){1, object.size});
    return true;
}

static void sum_areas(profile_heap *heap)
{
    for (heap_type *type = heap->types; type < heap->types + heap->type_count; type++) {
        for (size_t area = 0; area < HEAP_AREA_COUNT; area++) {
            heap_amount_add(&type->all, type->areas[area]);
            heap_amount_add(&heap->areas[area], type->areas[area]);
        }
    }
}

// The count of a node's references goes two places after it in `first`. Summed, that leaves the
// start of each one place after it, and storing the references moves the starts to their places.
static bool count_references(builder *b)
{
    for (size_t i = 0; i < b->recorded->packed_count; i++) {
        for (heap_unpacker from = unpack(b, i); heap_unpack_object(&from);) {
            uint32_t node = address_index_find(&b->index, from.object.address);
            if (!add_object(b, node, from.object))
                return false;
            uint32_t count = 0;
            while (heap_unpack_reference(&from))
                count++;
            b->g->first[node + 2] += count;
        }
    }
    return b->heap->all.size == b->recorded->end.heap_size;
}

/// Returns the place for its target.
static uint32_t *add_reference(builder *b, uint32_t node, uint16_t slot)
{
    uint32_t reference = b->g->first[node + 1]++;
    b->named->slots[reference] = slot;
    return &b->g->targets[reference];
}

static void find_targets(builder *b)
{
    for (size_t i = 0; i < b->batch_count; i++)
        *b->batch[i].target = address_word_find(b->batch[i].word, b->batch[i].address);
    b->batch_count = 0;
}

static void store_references(builder *b)
{
    for (size_t i = 0; i < b->recorded->packed_count; i++) {
        for (heap_unpacker from = unpack(b, i); heap_unpack_object(&from);) {
            uint32_t node = address_index_find(&b->index, from.object.address);
            const recorded_class *class = &b->named->classes.items[b->named->class_of[node]];
            while (heap_unpack_reference(&from)) {
                const address_word *word =
                    address_index_word(&b->index, from.reference.target, false);
                __builtin_prefetch(word);
                b->batch[b->batch_count++] = (waiting_reference){
                    add_reference(b, node, class_slot(class, from.reference.offset)), word,
                    from.reference.target};
                if (b->batch_count == BATCH)
                    find_targets(b);
            }
        }
    }
    find_targets(b);
}

/// Counts the references to roots, from roots and from the keys of dependent handles; or stores
/// them.
static void link_roots(builder *b, bool stores)
{
    const heap_roots *roots = &b->named->roots;
    uint32_t first_root = b->g->object_count + 1;
    for (size_t i = 0; i < roots->count + b->recorded->root_count; i++) {
        uint32_t node = 0, target = first_root + (uint32_t)i;
        bool is_dependent = false;
        if (i >= roots->count) {
            const recording_heap_root *r = &b->recorded->roots[i - roots->count];
            is_dependent = r->kind == RECORDING_ROOT_DEPENDENT_HANDLE;
            node = is_dependent ? address_index_find(&b->index, r->key)
                                : first_root + roots->of_record[i - roots->count];
            target = address_index_find(&b->index, r->object);
            if (!node)
                continue;
        }
        if (stores)
            *add_reference(b, node, is_dependent ? HEAP_SLOT_DEPENDENT : HEAP_SLOT_UNNAMED) =
                target;
        else
            b->g->first[node + 2]++;
    }
}

static const char *build(builder *b, bool keeps_addresses)
{
    heap_graph *g = b->g;
    const char *fault = number_objects(b);
    if (fault)
        return fault;
    g->first = memory_new(g->node_count + (size_t)2, sizeof *g->first);
    g->sizes = memory_new(g->node_count, sizeof *g->sizes);
    g->areas = memory_new(g->node_count, sizeof *g->areas);
    g->addresses = keeps_addresses ? memory_new(g->node_count, sizeof *g->addresses) : NULL;
    b->named->class_of = memory_new(g->node_count, sizeof *b->named->class_of);
    if (!count_references(b))
        return DAMAGED;
    sum_areas(b->heap);
    link_roots(b, false);
    for (uint32_t i = 1; i < g->node_count + 2; i++)
        g->first[i] += g->first[i - 1];
    // The last root may come to refer to every object. What it leaves unused is never touched.
    size_t room = (size_t)g->first[g->node_count + 1] + g->object_count;
    g->targets = memory_new(room, sizeof *g->targets);
    b->named->slots = memory_new(room, sizeof *b->named->slots);
    store_references(b);
    link_roots(b, true);
    heap_statics_link(b->named, b->recorded, &b->index);
    return NULL;
}

const char *heap_graph_build(named_graph *named, profile *p, heap_recorded *recorded,
                             const catalog *strings, const profile_options *options)
{
    *named = (named_graph){.classes = class_table_new(p, recorded, options->raw_names),
                           .roots = heap_roots_new(p, recorded, strings, options->raw_names)};
    memory_sort(recorded->ranges, recorded->range_count, sizeof *recorded->ranges, by_start);
    builder b = {named, &named->graph, &p->heap, recorded, .index = address_index_new()};
    const char *fault = build(&b, options->heap_graph);
    address_index_free(&b.index);
    return fault;
}

void heap_graph_free_names(named_graph *named)
{
    class_table_free(&named->classes);
    heap_roots_free(&named->roots);
    free(named->class_of);
    free(named->slots);
}
