// If a handle holds the array, the root is kept. If none does, the static's assembly can be
// unloaded, and the static lives only as long as something else holds that. So it is no root, and
// the element is kept, under the static's name.
#include "report/heap/statics.h"

#include "util/command/memory.h"

#include <stdlib.h>

typedef struct {
    named_graph *named;
    index_map has_handle;   // nodes
    index_map root_by_slot; // by an array and the object in it
    index_map is_holder;    // arrays that a handle holds
    index_map is_no_root;   // by a root and its object
    uint32_t unloadable;    // the class of the other arrays, once there is one
} linker;

/// Gives an array of statics the class whose fields are the roots. False if it is no plain array.
static bool name_elements(linker *l, uint32_t holder)
{
    class_table *classes = &l->named->classes;
    recorded_class class = classes->items[l->named->class_of[holder]];
    if (class.field_count || (l->unloadable && class.type != classes->items[l->unloadable].type))
        return false;
    if (!l->unloadable) {
        const heap_roots *roots = &l->named->roots;
        classes->static_fields = memory_new(roots->count, sizeof *classes->static_fields);
        for (size_t i = 0; i < roots->count; i++)
            classes->static_fields[i].name = roots->items[i].name;
        class.fields = classes->static_fields;
        class.field_count =
            roots->count < HEAP_SLOT_DEPENDENT ? (uint32_t)roots->count : HEAP_SLOT_DEPENDENT - 1;
        l->unloadable = (uint32_t)classes->count;
        APPEND(classes->items, classes->count, class);
    }
    l->named->class_of[holder] = l->unloadable;
    return true;
}

static void link_holder(linker *l, uint32_t holder, bool is_per_thread)
{
    heap_graph *g = &l->named->graph;
    bool can_unload =
        !is_per_thread && map_get(&l->has_handle, holder) == MAP_ABSENT && name_elements(l, holder);
    if (!can_unload)
        map_set(&l->is_holder, map_pair(0, holder), 0);
    for (uint32_t at = g->first[holder]; at < g->first[holder + 1]; at++) {
        uint32_t root = map_get(&l->root_by_slot, map_pair(holder, g->targets[at]));
        if (root == MAP_ABSENT)
            continue;
        if (can_unload && root + 1 < HEAP_SLOT_DEPENDENT) {
            l->named->slots[at] = (uint16_t)(root + 1);
            map_set(&l->is_no_root, map_pair(root, g->targets[at]), 0);
        } else {
            g->targets[at] = 0;
        }
    }
}

// A method that has read a static may still refer to its array, but does not hold the others in it.
static void drop_root_references(linker *l)
{
    heap_graph *g = &l->named->graph;
    for (uint32_t i = 0; i < l->named->roots.count; i++) {
        uint32_t node = g->object_count + 1 + i;
        bool is_stack = l->named->roots.items[i].is_stack;
        for (uint32_t at = g->first[node]; at < g->first[node + 1]; at++)
            if (map_get(is_stack ? &l->is_holder : &l->is_no_root,
                        map_pair(is_stack ? 0 : i, g->targets[at])) != MAP_ABSENT)
                g->targets[at] = 0;
    }
}

void heap_statics_link(named_graph *named, const heap_recorded *recorded, address_index *index)
{
    linker l = {.named = named};
    for (uint32_t i = 0; i < recorded->root_count; i++) {
        const recording_heap_root *r = &recorded->roots[i];
        uint32_t holder = address_index_find(index, r->holder);
        uint32_t object = address_index_find(index, r->object);
        if (holder)
            map_set(&l.root_by_slot, map_pair(holder, object), named->roots.of_record[i]);
        if (r->kind == RECORDING_ROOT_HANDLE || r->kind == RECORDING_ROOT_PINNED_HANDLE)
            map_set(&l.has_handle, object, 0);
    }
    index_map is_linked = {0};
    for (uint32_t i = 0; i < recorded->root_count; i++) {
        const recording_heap_root *r = &recorded->roots[i];
        uint32_t holder = address_index_find(index, r->holder);
        if (holder && map_intern(&is_linked, holder, i) == i)
            link_holder(&l, holder, r->kind != RECORDING_ROOT_STATIC);
    }
    drop_root_references(&l);
    map_free(&is_linked);
    map_free(&l.has_handle);
    map_free(&l.root_by_slot);
    map_free(&l.is_holder);
    map_free(&l.is_no_root);
}
